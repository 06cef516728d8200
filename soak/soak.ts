import { availableParallelism, loadavg } from 'node:os'
import { startPostgres } from '@/test/postgres-server'
import { drain } from './drain'
import { keepBreaking } from './faults'
import { readHistory } from './history'
import { makeInstance } from './instance'
import { keepEditing } from './keep-editing'
import { keepReleasing } from './keep-releasing'
import { randomStream } from './random'
import { keepReading, readCollection } from './reader'
import { emptyRecord, LAUNCHES, type Run } from './record'
import { setUpSoak } from './set-up'

/** Runs editors and readers under faults, lets the backlog drain, and gives all that the checks need. Logs go to `folder`. */
export async function soak(seed: number, minutes: number, folder: string): Promise<Run> {
  const record = emptyRecord()
  const postgres = await startPostgres({ fsync: true })
  const databaseUrl = postgres.url()
  const options = { databaseUrl, folder, incidents: record.incidents }
  const instances = await Promise.all(['one', 'two', 'three'].map((name) => makeInstance(name, options)))
  try {
    await Promise.all(instances.map((instance) => instance.start()))
    const setup = await setUpSoak(record, instances)
    console.log(`Three instances are up. The faults end at ${new Date(Date.now() + minutes * 60_000).toISOString()}.`)

    const loads: number[] = []
    const sampling = setInterval(() => loads.push(loadavg()[0]!), 5000).unref()
    const timeUp = AbortSignal.timeout(Math.round(minutes * 60_000))
    const drained = new AbortController()
    const readers = instances.map((each) => keepReading(setup, each, randomStream(seed, each.name), drained.signal))
    await Promise.all([
      keepBreaking(setup, postgres, randomStream(seed, 'faults'), timeUp),
      keepReleasing(setup, randomStream(seed, LAUNCHES), timeUp),
      ...setup.collections.map((target) => keepEditing(setup, target, seed, timeUp)),
    ])
    clearInterval(sampling)
    const drainage = await drain(setup, databaseUrl)
    drained.abort()
    await Promise.all(readers)
    for (const instance of instances)
      for (const target of setup.collections) await readCollection(setup, instance, target)

    const history = await readHistory(databaseUrl)
    return { ...record, seed, minutes, cores: availableParallelism(), loads, drain: drainage, history }
  } finally {
    await Promise.all(instances.map((instance) => instance.end('SIGKILL')))
    await postgres.remove()
  }
}
