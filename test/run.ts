import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { installChromium } from './install-chromium'
import { buildQuietly, runPlaywright, runVitest, type Outcome } from './runners'
import { usesServer } from './template'

/** `npm test [unit | e2e [arguments for that runner]]` */
async function main([part, ...args]: string[]): Promise<number> {
  if (part !== undefined && part !== 'unit' && part !== 'e2e') {
    console.error('Usage: npm test [-- unit | e2e [arguments for Vitest or Playwright]]')
    return 2
  }
  const hasServer = usesServer()
  console.log(`Testing on ${hasServer ? 'a throwaway PostgreSQL server' : 'the embedded database'}.`)

  const reports = mkdtempSync(join(tmpdir(), 'presstime-reports-'))
  process.once('exit', () => rmSync(reports, { recursive: true }))
  // Ctrl-C reaches the runner too, and it needs a moment to stop its servers.
  let interrupted = false
  process.on('SIGINT', () => (interrupted = true))

  const outcomes: Outcome[] = []
  // A build leaves a core idle for much of its time, so it runs beside Vitest.
  const building = part === undefined ? buildQuietly() : undefined
  if (part !== 'e2e') outcomes.push(await runVitest(args, join(reports, 'unit.json')))
  await building
  if (part !== 'unit' && !interrupted) {
    const noBrowser = {
      passed: 0,
      failed: ['The browser tests could not run without Chromium.'],
      skipped: [],
      files: [],
    }
    outcomes.push(installChromium() ? await runPlaywright(args, join(reports, 'e2e.json')) : noBrowser)
  }
  if (interrupted) return 130

  const passed = outcomes.reduce((sum, outcome) => sum + outcome.passed, 0)
  const failed = outcomes.flatMap((outcome) => outcome.failed)
  const skipped = outcomes.flatMap((outcome) => outcome.skipped)
  const slowest = outcomes.flatMap(({ files }) => files).sort((a, b) => b.ms - a.ms)
  list(
    'Slowest files:',
    slowest.slice(0, 10).map(({ file, ms }) => `${(ms / 1000).toFixed(1).padStart(6)} s  ${file}`),
  )
  list(
    hasServer ? 'Skipped:' : 'Skipped, because races need a PostgreSQL server (install PostgreSQL 15 or newer):',
    skipped,
  )
  list('Failed:', failed)
  const mustRunAll = process.env.PRESSTIME_TEST_DATABASE === 'server' && args.length === 0
  if (mustRunAll && skipped.length > 0)
    console.log('\nWith PRESSTIME_TEST_DATABASE=server, a skipped test fails the run.')
  console.log(`\n${passed} passed, ${failed.length} failed, ${skipped.length} skipped`)
  return failed.length > 0 || (mustRunAll && skipped.length > 0) ? 1 : 0
}

function list(heading: string, names: string[]): void {
  if (names.length > 0) console.log(`\n${heading}\n${names.map((name) => `  ${name}`).join('\n')}`)
}

process.exitCode = await main(process.argv.slice(2))
