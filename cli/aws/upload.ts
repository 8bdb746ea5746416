import { gzip } from 'node:zlib';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { FOLDERS } from '../../functions/aws/settings.ts';
import type { NamedFile } from '../../functions/engine/stage.ts';
import { WORKFLOW } from '../../functions/workflow.ts';
import { mapConcurrently, readAhead } from '../../shared/base/concurrently.ts';
import { InputError } from '../../shared/base/errors.ts';
import { counted } from '../../shared/base/text/wording.ts';
import { readSource, streamSource } from '../../shared/input/files.ts';
import { findFile } from '../../shared/input/word-list.ts';
import type { Job } from '../../shared/run/job.ts';
import { listSources } from '../../shared/run/list-sources.ts';
import { anyStore } from '../../shared/store/any-store.ts';
import { isOnS3, s3Location } from '../../shared/store/location.ts';
import { tell } from '../output/terminal.ts';
import {
  bytesIn,
  groupOfAll,
  groupOfOne,
  groupSources,
  membersOf,
  type Group,
  type Member,
  type Parcel,
} from './parcels.ts';
import { showTransfer } from './transfer.ts';

const UPLOADS_AT_ONCE = 4;

export interface Shipment {
  /** The job with each of its local paths replaced by a location in the bucket. */
  job: Job;
  parcels: Parcel[];
}

const inBucket = (bucket: string, key: string) => s3Location(bucket, `${FOLDERS.corpus}/${key}`);

/** A reference corpus may be a folder, and must stay one location. */
async function groupOfOption({ names, location: path }: NamedFile, out: string): Promise<Group> {
  if (names === 'file') return groupOfOne({ ...(await findFile(anyStore, path)), named: true });
  const { sources, strays } = await listSources(anyStore, [path], out);
  if (sources.length === 0) throw noCorpus([path]);
  return sources[0].named ? groupOfOne(sources[0]) : groupOfAll(membersOf(sources, [path], strays));
}

const noCorpus = (paths: string[]) =>
  new InputError(
    `${paths.join(', ')}: the corpus is empty: every file was skipped. To read one, name it.`,
  );

/** Decides where each local file goes. Nothing is sent yet. */
export async function planShipment(local: Job, bucket: string): Promise<Shipment> {
  const paths = local.inputs.filter((input) => !isOnS3(input));
  const { sources, strays } = await listSources(anyStore, paths, local.out);
  if (sources.length === 0 && paths.length === local.inputs.length) throw noCorpus(paths);
  const groups = groupSources(sources, paths, strays);
  const inputs = [
    ...groups.map(({ key }) => inBucket(bucket, key)),
    ...local.inputs.filter(isOnS3),
  ];

  const job = { ...local, inputs };
  for (const named of WORKFLOW.namedFiles(local)) {
    if (isOnS3(named.location)) continue;
    const group = await groupOfOption(named, local.out);
    groups.push(group);
    Object.assign(job, { [named.option]: inBucket(bucket, group.key) });
  }
  const parcels = new Map(groups.flatMap((group) => group.parcels).map((one) => [one.key, one]));
  return { job, parcels: [...parcels.values()] };
}

async function pack(members: Member[]): Promise<Uint8Array> {
  const { tar } = await import('../../shared/input/formats/libraries.ts');
  const archive = tar.pack();
  const packed = buffer(archive);
  for (const member of members) {
    const content =
      member.list ?? (await readSource(anyStore, member, { start: 0, end: member.size }));
    archive.entry({ name: member.path, mtime: new Date(0) }, content);
  }
  archive.finalize();
  return promisify(gzip)(await packed, { level: 3 });
}

/** Sends the parcels that the bucket lacks. */
export async function upload(parcels: Parcel[], bucket: string): Promise<void> {
  const folderOf = ({ key }: Parcel) => inBucket(bucket, key.split('/')[0]);
  const listed = await mapConcurrently([...new Set(parcels.map(folderOf))], (folder) =>
    anyStore.list(folder),
  );
  const present = new Set(listed.flat().map(({ location }) => location));
  const missing = parcels.filter(({ key }) => !present.has(inBucket(bucket, key)));
  const [all, due] = [parcels, missing].map((some) =>
    some.flatMap(({ members }) => members).filter(({ list }) => !list),
  );
  if (all.length > due.length)
    tell(`Already in the bucket: ${counted(all.length - due.length, 'file')}.`);
  if (missing.length === 0) return;

  await showTransfer('Upload', bytesIn(due), async (advance) => {
    async function* contentOf({ members, packed }: Parcel) {
      for await (const chunk of packed ? [pack(members)] : streamSource(anyStore, members[0])) {
        yield chunk;
        advance(packed ? bytesIn(members) : chunk.length);
      }
    }
    const send = (parcel: Parcel) =>
      anyStore.write(inBucket(bucket, parcel.key), contentOf(parcel));
    for await (const sent of readAhead(missing, send, UPLOADS_AT_ONCE)) void sent;
  });
  tell(`Uploaded ${counted(due.length, 'file')} as ${counted(missing.length, 'object')}.`);
}
