/** One core's speed and memory, as `npm run bench -- awsRates` prints them. */
export const MEASURED = {
  nanosecondsPerWord: {
    readSegmented: 47,
    learn: 500,
    readRaw: 669,
    count: 25,
    score: 22,
    index: 127,
    collocations: 234,
    round: 66,
    glossary: 918,
  },
  /** In the whole 17^8 grid. */
  secondsPerBillionVectors: 17,
  bytesPerWord: 6.4,
  /** The pairs seen at least n times are about this share of the words, divided by n. */
  rowsPerWord: 0.057,
  /** With shards of the largest default size. */
  taskMegabytes: 705,
};
