import { availableParallelism, loadavg } from 'node:os'
import { startPostgres } from '@/test/postgres-server'
import { drain } from './drain'
import { keepBreaking } from './faults'
import { readHistory } from './history'
import { makeInstance } from './instance'
import { openNewsroom } from './newsroom'
import { randomStream } from './random'
import { keepReading, readDesk } from './reader'
import { emptyRecord, type Run } from './record'
import { keepEditing } from './stories'

/** Runs the newsroom under faults, mends it, and gives all that the checks need. Logs go to `folder`. */
export async function soak(seed: number, minutes: number, folder: string): Promise<Run> {
  const record = emptyRecord()
  const postgres = await startPostgres({ fsync: true })
  const databaseUrl = postgres.url()
  const options = { databaseUrl, folder, incidents: record.incidents }
  const instances = await Promise.all(['one', 'two', 'three'].map((name) => makeInstance(name, options)))
  try {
    await Promise.all(instances.map((instance) => instance.start()))
    const room = await openNewsroom(record, instances)
    console.log(`Three instances are up. The faults end at ${new Date(Date.now() + minutes * 60_000).toISOString()}.`)

    const loads: number[] = []
    const sampling = setInterval(() => loads.push(loadavg()[0]!), 5000).unref()
    const over = AbortSignal.timeout(Math.round(minutes * 60_000))
    const drained = new AbortController()
    const readers = instances.map((each) => keepReading(room, each, randomStream(seed, each.name), drained.signal))
    await Promise.all([
      keepBreaking(room, postgres, randomStream(seed, 'faults'), over),
      ...room.desks.map((desk) => keepEditing(room, desk, seed, over)),
    ])
    clearInterval(sampling)
    const drainage = await drain(room, databaseUrl)
    drained.abort()
    await Promise.all(readers)
    for (const instance of instances) for (const desk of room.desks) await readDesk(room, instance, desk)

    const history = await readHistory(databaseUrl)
    return { ...record, seed, minutes, cores: availableParallelism(), loads, drain: drainage, history }
  } finally {
    await Promise.all(instances.map((instance) => instance.end('SIGKILL')))
    await postgres.remove()
  }
}
