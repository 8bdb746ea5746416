import * as z from 'zod/mini';
import { fileOption, option } from '../base/job-option.ts';
import { whole } from '../base/option-rules.ts';

export const PAIR_OPTIONS = {
  stopWords: fileOption('leave out the pairs and terms that have one of these words'),
  minCount: option(z._default(whole(1), 4), 'n', 'leave out rarer pairs (default: 4)', 'number'),
};
