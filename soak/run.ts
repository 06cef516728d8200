import { randomInt } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { constants, tmpdir } from 'node:os'
import { join } from 'node:path'
import { InvalidArgumentError, program } from 'commander'
import { forgetSettings } from '@/test/environment'
import { CHECKS } from './checks/all'
import { figuresOf } from './figures'
import type { Run } from './record'
import { soak } from './soak'

const EVIDENCE_SHOWN = 10

function positive(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text)
  throw new InvalidArgumentError('Give a number above 0.')
}

/** Prints the table and the evidence, and gives whether every check passed. */
function judge(run: Run): boolean {
  const results = Object.entries(CHECKS).map(([name, check]) => ({ name, found: check(run, run.history) }))
  const failed = results.filter(({ found }) => found.length > 0)
  const verdict = failed.map(({ name, found }) => `"${name}" FAILED ${found.length} times`).join(', ')
  console.log('\n| Figure | Measured |\n| --- | --- |')
  for (const [name, value] of figuresOf(run)) console.log(`| ${name} | ${value || 'none'} |`)
  console.log(
    `| Checks | ${[`${results.length - failed.length} of ${results.length} passed`, verdict].filter(Boolean).join('. ')} |`,
  )
  for (const { name, found } of failed) console.error([`\n${name}:`, ...found.slice(0, EVIDENCE_SHOWN)].join('\n  '))
  return failed.length === 0
}

const { seed, minutes, check } = program
  .name('npm run soak --')
  .option('--seed <number>', 'chooses the faults and what editors do', positive, randomInt(1, 1_000_000))
  .option('--minutes <number>', 'how long the faults go on', positive, 10)
  .option('--check <file>', 'checks the run.json of an earlier run, and runs nothing')
  .parse()
  .opts<{ seed: number; minutes: number; check?: string }>()

if (check) process.exit(judge(JSON.parse(readFileSync(check, 'utf8')) as Run) ? 0 : 1)

forgetSettings()
const folder = mkdtempSync(join(tmpdir(), 'presstime-soak-'))
const tidy = (): void => rmSync(folder, { recursive: true, force: true })
// Exiting is what ends the instances and the database.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.on('exit', tidy).exit(128 + constants.signals[signal]))
}

console.log(`Seed ${seed}, for ${minutes} minutes. If it fails, its record and logs stay in ${folder}.`)
const run = await soak(seed, minutes, folder)
writeFileSync(join(folder, 'run.json'), JSON.stringify(run))
if (judge(run)) tidy()
else process.exitCode = 1
