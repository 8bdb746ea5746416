import { fileOption, switchOption } from '../../base/job-option.ts';

export const GLOSSARY_OPTIONS = {
  reference: fileOption('a general corpus to tell domain terms by', 'corpus'),
  glossaryNames: switchOption('keep personal names, dates and short numbers in the glossary'),
};
