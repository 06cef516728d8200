import { queryOne, sql, type Queryable } from '@/lib/platform/db/sql'

/** The assumed speed of the disk. It is a fraction of a slow disk's, so that no task outlasts its estimate. */
const BYTES_PER_MS = 10_000

/** The most that a checkpoint can have to write: `shared_buffers`, in open-pglite.mjs. */
const BUFFER_BYTES = 32 * 2 ** 20

const LOG_FILE_BYTES = 16 * 2 ** 20

/** A vacuum or a checkpoint, since PGlite has no autovacuum or checkpointer. It blocks all other statements. */
interface MaintenanceTask {
  statements: string[]
  longestMs: number
}

/** The tasks that are due, in the order to run them. */
export async function findMaintenance(db: Queryable): Promise<MaintenanceTask[]> {
  return [...(await findVacuums(db)), ...(await findCheckpoint(db))]
}

/**
 * Finds tables by slightly stricter rules than autovacuum's. A crash loses the statistics, so a large table with no
 * vacuum on record is vacuumed too.
 */
async function findVacuums(db: Queryable): Promise<MaintenanceTask[]> {
  const tables = await db.$queryRaw<{ name: string; vacuum: boolean; analyze: boolean; bytes: number }[]>`
    SELECT name, vacuum, "analyze", (pg_relation_size(oid) + pg_indexes_size(oid))::float8 AS bytes
    FROM (
      SELECT oid, oid::regclass::text AS name,
        pg_stat_get_dead_tuples(oid) > 50 + 0.1 * reltuples
          OR pg_stat_get_ins_since_vacuum(oid) > 1000 + 0.2 * reltuples
          OR age(relfrozenxid) > 160000000
          OR (pg_stat_get_last_vacuum_time(oid) IS NULL AND pg_relation_size(oid) > 1000000) AS vacuum,
        relnamespace = 'public'::regnamespace AND pg_stat_get_mod_since_analyze(oid) > 500 + 0.1 * reltuples AS "analyze"
      FROM pg_class WHERE relkind IN ('r', 't')
    ) every WHERE vacuum OR "analyze" ORDER BY bytes`
  return tables.map(({ name, vacuum, analyze, bytes }) => ({
    statements: [vacuum ? `VACUUM (PROCESS_TOAST FALSE, ANALYZE ${analyze}) ${name}` : `ANALYZE ${name}`],
    longestMs: bytes / BYTES_PER_MS,
  }))
}

/**
 * A checkpoint frees the log's files for reuse. A spare file is made early, so that the log can continue on a full
 * disk.
 */
async function findCheckpoint(db: Queryable): Promise<MaintenanceTask[]> {
  const { bytes, isOld, hasSpare } = await queryOne<{ bytes: number; isOld: boolean; hasSpare: boolean }>(
    db,
    sql`
      SELECT (pg_current_wal_insert_lsn() - redo_lsn)::float8 AS bytes,
        checkpoint_time < now() - interval '5 minutes' AS "isOld", (SELECT count(*) > 1 FROM pg_ls_waldir()) AS "hasSpare"
      FROM pg_control_checkpoint()`,
  )
  if (hasSpare && !isOld && bytes < LOG_FILE_BYTES) return []
  const statements = [...(hasSpare ? [] : ['SELECT pg_switch_wal()::text']), 'CHECKPOINT']
  return [{ statements, longestMs: Math.min(bytes, BUFFER_BYTES) / BYTES_PER_MS }]
}
