import { seededRandom } from '../../shared/base/arrays/random.ts';

export const FILLERS =
  `主張 提出 認為 請求 收受 發生 調查 決定 說明 取得 知悉 同意 房屋 土地 車輛 學校 市場 朋友 問題
  時間 方法 地方 工作 生活 社會 政府 家庭 電話 資料 文件 道路 天氣 音樂 電影 城市 孩子 故事 歷史 文化 經濟`.split(
    /\s+/,
  );
export const JOINTS = ['之', '的', '及', '與', '為', '於', '以', '而', '或', '是'];
const FORMULA = '如 不服 本 裁定 應 於 送達 後 提出 抗告 理由書 。';

/** Model-written text, in which some phrases are planted among words drawn at random. */
export function plantedCorpus(seed, planted, documents = 150) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const filler = () => `${pick(FILLERS)} ${pick(JOINTS)} ${pick(FILLERS)}`;
  const sentence = () =>
    `${filler()} ${pick(JOINTS)} ${pick(planted)} ${pick(JOINTS)} ${filler()} ， ${filler()} 。`;
  return Array.from({ length: documents }, () =>
    [sentence(), sentence(), sentence(), FORMULA].join(' '),
  );
}
