import { availableParallelism } from 'node:os'
import { startPostgres, type PostgresServer } from '@/test/postgres-server'
import { baselines } from './baselines'
import { builtSite } from './built-site'
import { idle, overdue } from './catching-up'
import { crowd } from './crowd'
import { embedded } from './embedded'
import { imports } from './import'
import { loads } from './loads'
import { endurance, memory } from './memory'
import { onTheInstant } from './on-the-instant'
import { readers } from './readers'
import { releases } from './releases'
import { tableRow, type Report } from './report'
import { scale } from './scale'

const SCENARIOS: Record<string, (server: PostgresServer, report: Report) => Promise<void>> = {
  instant: onTheInstant,
  releases,
  readers,
  loads,
  baselines,
  overdue,
  crowd,
  embedded,
  memory,
  endurance,
  idle,
  sites: builtSite,
  scale,
  import: imports,
}

const named = process.argv.slice(2)
const unknown = named.find((name) => !Object.hasOwn(SCENARIOS, name))
if (unknown) {
  console.error(`There is no scenario "${unknown}". Name any of ${Object.keys(SCENARIOS).join(', ')}, or none for all.`)
  process.exit(2)
}

const report: Report = (figure) => {
  console.log(tableRow(figure))
  if (figure.target?.met === false) process.exitCode = 1
}

// PostgreSQL's defaults, but for a count of statements that only the scenario which needs it turns on.
const settings = { shared_preload_libraries: 'pg_stat_statements', 'pg_stat_statements.track': 'none' }
const server = await startPostgres({ fsync: true, settings })
try {
  console.log(`Node ${process.version} on ${availableParallelism()} cores, which the database and the readers share.\n`)
  console.log('| Work | Measured | Target |\n| --- | --- | --- |')
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    if (named.length === 0 || named.includes(name)) await scenario(server, report)
  }
} finally {
  await server.remove()
}
