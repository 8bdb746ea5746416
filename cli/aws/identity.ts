import * as sdk from '../../functions/aws/sfn-sdk.ts';
import { InputError } from '../../shared/base/errors.ts';
import { clientSettings, explainAws } from '../../shared/store/aws-access.ts';

export type Credentials = Awaited<ReturnType<sdk.STSClient['config']['credentials']>>;

/** Who acts, and where. */
export interface Identity {
  account: string;
  region: string;
  /** Renews temporary credentials as they run out, and gives none of another account. */
  credentials: () => Promise<Credentials>;
}

/** Finds the credentials and the region as any of dapei's clients does, and asks AWS whose they are. */
export async function resolveIdentity(): Promise<Identity> {
  const { config } = new sdk.STSClient(clientSettings());
  let known: { key: string; account: string } | undefined;

  async function current() {
    try {
      const region = await config.region();
      const credentials = await config.credentials();
      if (known?.key !== credentials.accessKeyId) {
        const client = new sdk.STSClient({ ...clientSettings(), region, credentials });
        const { Account = '' } = await client.send(new sdk.GetCallerIdentityCommand());
        known = { key: credentials.accessKeyId, account: Account };
      }
      return { account: known.account, region, credentials };
    } catch (error) {
      throw explainAws(error, 'Your AWS account');
    }
  }

  const { account, region } = await current();
  async function credentials() {
    const now = await current();
    if (now.account === account) return now.credentials;
    throw new InputError(
      `Your AWS credentials changed from account ${account} to ${now.account}. Change them back, and run the command again.`,
    );
  }
  return { account, region, credentials };
}
