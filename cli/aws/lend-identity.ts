import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import * as sdk from '../../functions/aws/sfn-sdk.ts';
import type { Credentials, Identity } from './identity.ts';

/** A profile's settings that say how to reach AWS, and nothing of who calls. */
const CONNECTION = [
  'endpoint_url',
  'ignore_configured_endpoint_urls',
  'use_dualstack_endpoint',
  'use_fips_endpoint',
  'ca_bundle',
  'max_attempts',
  'retry_mode',
];
/** The protocol wants an expiry even for keys that have none. */
const LOAN_MS = 3_600_000;

/** Any other variable of AWS's could name someone else, and the CDK reads CDK_NAME as --name. */
const isInherited = (name: string) =>
  !/^(AWS_|AMAZON_|CDK)/i.test(name) ||
  CONNECTION.some((setting) => name.toLowerCase().startsWith(`aws_${setting}`));

/** An AWS config file with only the connection settings of the user's profile. */
async function connectionConfig(): Promise<string> {
  const { configFile, credentialsFile } = await sdk.loadSharedConfigFiles();
  const name = sdk.getProfileName({});
  const profile = { ...credentialsFile[name], ...configFile[name] };
  const services = Object.entries(configFile[`services.${profile.services}`] ?? {});
  return [
    '[default]',
    ...CONNECTION.filter((key) => profile[key]).map((key) => `${key} = ${profile[key]}`),
    ...(services.length > 0 ? ['services = own', '[services own]'] : []),
    ...services.map(([key, value]) => `${key.replace('.', ' =\n  ')} = ${value}`),
  ].join('\n');
}

const asContainerCredentials = (credentials: Credentials) =>
  JSON.stringify({
    AccessKeyId: credentials.accessKeyId,
    SecretAccessKey: credentials.secretAccessKey,
    Token: credentials.sessionToken ?? '',
    Expiration: credentials.expiration ?? new Date(Date.now() + LOAN_MS),
  });

/**
 * Gives `use` an environment in which a child process can act as `identity` and as no one else.
 * Keys in a variable could run out halfway, so the child asks this process for them, by the
 * protocol that AWS's SDKs use in a container. No key is written to `folder`.
 */
export async function lendIdentity(
  identity: Identity,
  folder: string,
  use: (env: NodeJS.ProcessEnv) => Promise<void>,
): Promise<void> {
  const config = join(folder, 'aws-config');
  writeFileSync(config, await connectionConfig());
  const token = randomUUID();
  let renewalFailure: unknown;
  const server = createServer((request, response) => {
    if (request.headers.authorization !== token) return void response.writeHead(403).end();
    identity.credentials().then(
      (credentials) => response.end(asContainerCredentials(credentials)),
      (error: unknown) => {
        renewalFailure = error;
        response.writeHead(403).end();
      },
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await use({
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isInherited(name))),
      AWS_REGION: identity.region,
      AWS_CONFIG_FILE: config,
      AWS_SHARED_CREDENTIALS_FILE: join(folder, 'no-credentials'),
      AWS_CONTAINER_CREDENTIALS_FULL_URI: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      AWS_CONTAINER_AUTHORIZATION_TOKEN: token,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    });
  } catch (error) {
    throw renewalFailure ?? error;
  } finally {
    server.close().closeAllConnections();
  }
}
