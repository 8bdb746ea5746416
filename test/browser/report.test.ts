import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, it } from 'vitest';
import { jieba } from '../../training/missplits/segmenters.ts';
import { fileWith, folderWith, readCsv, resultsOf } from '../support/files.ts';
import { CLI, dapei, runCli } from '../support/run.ts';

const executablePath =
  process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({
  executablePath,
  args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
});
afterAll(() => browser.close());
const out = runCli('examples');

/** Opens a report, and collects every error, dialog and request that it makes. */
async function open(folder, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  page.on('dialog', (dialog) => (faults.push('a dialog'), dialog.dismiss()));
  page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(pathToFileURL(`${folder}/report.html`).href);
  return { page, faults };
}

const columnOf = (page, table, column) =>
  page.locator(`${table} tr.row td:nth-child(${column})`).allTextContents();

it('opens offline with no error, and leads with the findings', async () => {
  const { page, faults } = await open(out);
  expect((await page.locator('h2').allTextContents()).slice(0, 3)).toEqual([
    'Glossary',
    'Best collocations',
    'Segmentation errors caught',
  ]);
  expect(await columnOf(page, '#terms', 1)).toEqual(
    readCsv(`${out}/glossary.csv`)
      .slice(0, 12)
      .map(({ term }) => term),
  );
  expect(faults).toEqual([]);
});

it('draws both papers’ figures', async () => {
  // The grid needs more mis-splits than dapei's own cuts of the examples have.
  const lines = dapei('segment', 'examples').stdout.replaceAll(' ', '').split('\n');
  const cut = jieba('taiwan', false);
  const corpus = fileWith('cut.txt', lines.map((line) => cut(line).join(' ')).join('\n'));
  const { page, faults } = await open(runCli(corpus, '--segmented'));
  expect(await page.locator('#figures figure svg').count()).toBe(3);
  expect(faults).toEqual([]);
});

it('sorts, filters and opens example lines from the keyboard', async () => {
  const { page } = await open(out);
  await page.locator('#terms').getByRole('button', { name: 'count', exact: true }).press('Enter');
  const counts = readCsv(`${out}/glossary.csv`).map(({ count }) => Number(count));
  expect((await columnOf(page, '#terms', 4)).map(Number)).toEqual(
    counts.sort((a, b) => b - a).slice(0, 12),
  );

  await page.getByLabel('Filter terms').fill('不當得利');
  await page.locator('#terms .opener').first().press('Enter');
  expect(await page.locator('#terms .lines mark').first().textContent()).toContain('不當得利');
  expect(await page.locator('#terms .lines cite').first().textContent()).toMatch(/^EX\d+$/);
});

it('gives a word’s collocates as the command does, and saves its network', async () => {
  const { page, faults } = await open(out);
  await page.getByLabel('Word', { exact: true }).fill('被告');
  await page.getByLabel('Measure').selectOption('g2');
  const printed = JSON.parse(
    dapei('collocates', out, '被告', '--by', 'g2', '--top', 12, '--format', 'json').stdout,
  );
  expect(await columnOf(page, '#collocates [aria-label=collocates]', 4)).toEqual(
    printed.map(({ g2 }) => g2.toFixed(3)),
  );

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('#collocates').getByText('Save as SVG').click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/^<svg[^>]*xmlns[^]*被告/);
  expect(faults).toEqual([]);
});

it('fits a phone, and follows dark mode', async () => {
  const { page } = await open(out, { viewport: { width: 375, height: 700 }, colorScheme: 'dark' });
  await page.locator('#terms .opener').first().click();
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
  expect(await page.evaluate('getComputedStyle(document.documentElement).backgroundColor')).toMatch(
    /^rgb\(\d\d, \d\d, \d\d\)$/,
  );
});

it('keeps corpus text as text', async () => {
  const hostile = [
    '</script><script>alert(1)</script>',
    '<img/src=x/onerror=alert(1)>',
    '<!--<script>',
    '"><svg/onload=a>',
  ];
  const text = hostile
    .flatMap((word, i) => Array.from({ length: 9 }, (_, n) => `三 ${word} 法院 裁定 ${i}${n}\n`))
    .join('');
  const { page, faults } = await open(runCli(fileWith('<b>a&.txt', text), '--segmented'));
  await page.getByLabel('Word', { exact: true }).fill('三');
  await page.locator('#collocates .opener').first().click();
  expect(await page.locator('#collocates').textContent()).toContain('<img/src=x/onerror=alert(1)>');
  expect(await page.locator('img, #settings b, [onload]').count()).toBe(0);
  expect(faults).toEqual([]);
});

it('gives a command that repeats the run', async () => {
  const { page } = await open(out);
  const again = folderWith();
  const command = (await page.locator('#settings pre').textContent())
    .replace(/^dapei/, CLI)
    .replace('CORPUS', 'examples')
    .replace('runs/again', again);
  expect(spawnSync('sh', ['-c', command]).status).toBe(0);
  expect(resultsOf(again)).toEqual(resultsOf(out));
});
