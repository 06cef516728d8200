import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter'
import type { JsonTestResults } from 'vitest/reporters'
import { ROOT } from '@/bin/root.mjs'

export interface Outcome {
  passed: number
  failed: string[]
  skipped: string[]
  /** How long each test file took. */
  files: FileTime[]
}

interface FileTime {
  file: string
  ms: number
}

interface Result {
  name: string
  status: string
}

export async function runVitest(args: string[], report: string): Promise<Outcome> {
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${report}`]
  const ok = await run('vitest/vitest.mjs', ['run', ...reporters, ...args])
  const files = read<JsonTestResults>(report)?.testResults ?? []
  const results = files.flatMap((file): Result[] => {
    const name = relative(ROOT, file.name)
    const tests = file.assertionResults.map(({ fullName, status }) => ({ name: `${name}: ${fullName}`, status }))
    const brokeOutsideTests = file.status === 'failed' && tests.every(({ status }) => status !== 'failed')
    return brokeOutsideTests ? [{ name, status: 'failed' }] : tests
  })
  const times = files.map(({ name, startTime, endTime }) => ({ file: relative(ROOT, name), ms: endTime - startTime }))
  return { ...tally('Vitest', ok, results), files: times }
}

export async function runPlaywright(args: string[], report: string): Promise<Outcome> {
  const ok = await run('@playwright/test/cli.js', ['test', '--reporter=list,json', ...args], {
    PLAYWRIGHT_JSON_OUTPUT_FILE: report,
  })
  const statuses = { expected: 'passed', unexpected: 'failed', flaky: 'failed', skipped: 'skipped' }
  const resultsOf = ({ specs, suites = [] }: JSONReportSuite): Result[] => [
    ...specs.flatMap(({ file, title, tests }) =>
      tests.map(({ status }) => ({ name: `e2e/${file}: ${title}`, status: statuses[status] })),
    ),
    ...suites.flatMap(resultsOf),
  ]
  const msOf = ({ specs, suites = [] }: JSONReportSuite): number =>
    [
      ...specs.flatMap(({ tests }) => tests.flatMap(({ results }) => results.map(({ duration }) => duration))),
      ...suites.map(msOf),
    ].reduce((sum, ms) => sum + ms, 0)
  const files = read<JSONReport>(report)?.suites ?? []
  const times = files.map((suite) => ({ file: `e2e/${suite.file}`, ms: msOf(suite) }))
  return { ...tally('Playwright', ok, files.flatMap(resultsOf)), files: times }
}

/** Makes the production build, if the source has changed. It prints nothing, since Playwright repeats one that fails. */
export async function buildQuietly(): Promise<void> {
  await once(
    spawn(process.execPath, [join(ROOT, 'bin/presstime.mjs'), 'build'], { cwd: ROOT, stdio: 'ignore' }),
    'exit',
  )
}

/** A runner can fail with no test to blame, as when the build breaks. That counts as one failure. */
function tally(runner: string, ok: boolean, results: Result[]): Omit<Outcome, 'files'> {
  const names = (keep: (status: string) => boolean) =>
    results.filter(({ status }) => keep(status)).map(({ name }) => name)
  const failed = names((status) => status === 'failed')
  return {
    passed: names((status) => status === 'passed').length,
    failed: ok || failed.length > 0 ? failed : [`${runner} failed outside any test, for the reason above.`],
    skipped: names((status) => status !== 'passed' && status !== 'failed'),
  }
}

async function run(script: string, args: string[], env = {}): Promise<boolean> {
  const options = { cwd: ROOT, stdio: 'inherit', env: { ...process.env, ...env } } as const
  const child = spawn(process.execPath, [join(ROOT, 'node_modules', script), ...args], options)
  const [code] = await once(child, 'exit')
  return code === 0
}

function read<Report>(file: string): Report | undefined {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined
}
