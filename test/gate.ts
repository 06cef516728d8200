import { Client } from 'pg'
import { expect, onTestFinished } from 'vitest'

const AT_COMMIT = 'DEFERRABLE INITIALLY DEFERRED FOR EACH ROW'

const atStep = (name: string) =>
  `TRIGGER gate AFTER UPDATE OF steps ON builds FOR EACH ROW WHEN (NEW.steps->-1->>'name' = '${name}')`

/** The moments of a job, each as the trigger that fires there. */
const MOMENTS = {
  /** The attempt is being committed. Once through, the job has its deployment and no transaction. */
  opening: `CONSTRAINT TRIGGER gate AFTER INSERT ON deployments ${AT_COMMIT}`,
  writing: 'TRIGGER gate AFTER INSERT ON live_pages FOR EACH STATEMENT',
  /** Everything is written and the instant has come. The database needs nothing more of the worker. */
  written: `TRIGGER gate AFTER UPDATE ON deployments FOR EACH ROW WHEN (NEW.status = 'live')`,
  /** COMMIT has been sent, and will succeed whatever becomes of the sender. */
  committing: `CONSTRAINT TRIGGER gate AFTER UPDATE ON deployments ${AT_COMMIT} WHEN (NEW.status = 'live')`,
  /** On a built site: the step has been taken, and its record is not yet committed. */
  started: atStep('started'),
  committed: atStep('committed'),
  built: atStep('built'),
  decided: atStep('decided'),
  switched: atStep('switched'),
  merged: atStep('merged'),
}

export type Moment = keyof typeof MOMENTS

/** Holds every job at one moment until the gate is opened, by a trigger that waits for an advisory lock. */
export async function closeGate(url: string, moment: Moment) {
  const keeper = new Client(url)
  let connected = true
  keeper.on('error', () => (connected = false))
  await keeper.connect()
  await keeper.query(`
    CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
    AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END $$;
    CREATE ${MOMENTS[moment]} EXECUTE FUNCTION gate();
    SELECT pg_advisory_lock(1)`)

  const open = async () => void (await keeper.query('SELECT pg_advisory_unlock_all()'))
  onTestFinished(async () => {
    if (!connected) return
    await open()
    await keeper.query('DROP FUNCTION gate CASCADE')
    await keeper.end()
  })

  const held = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`
  return {
    reached: () => expect.poll(async () => (await keeper.query(held)).rowCount).toBeGreaterThan(0),
    open,
  }
}
