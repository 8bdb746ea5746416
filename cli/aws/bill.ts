import { dollarsFor, PRICES, type Usage } from '../../functions/aws/cost.ts';
import { counted } from '../../shared/base/text/wording.ts';

export function describeUsage(usage: Usage): string {
  const dollars = dollarsFor(usage);
  const amounts = [
    counted(Math.ceil(usage.gbSeconds), 'Lambda GB-second'),
    counted(usage.invocations, 'invocation'),
    counted(usage.transitions, 'state transition'),
    counted(Math.ceil(usage.s3Reads + usage.s3Writes), 'S3 request'),
  ];
  return `${amounts.join(', ')}: about $${dollars.toFixed(dollars < 0.1 ? 3 : 2)} at the us-east-1 prices of ${PRICES.date}.`;
}
