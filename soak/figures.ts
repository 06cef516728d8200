import { count, percentile } from '@/bench/report'
import { groupBy } from './checks/grants'
import { slotsSeen, type Slot } from './checks/stuck'
import { LEASE_SECONDS } from './instance'
import type { Run } from './record'

/** A killed worker's lease, and a second for a ticker to notice that it has run out. */
const AFTERMATH_MS = (LEASE_SECONDS + 1) * 1000

function tally(names: string[]): string {
  const all = groupBy(names, (name) => name)
  return [...new Set(names)]
    .sort((a, b) => all(b).length - all(a).length)
    .map((name) => `${count(all(name).length)} ${name}`)
    .join(', ')
}

function spread(late: number[]): string {
  if (late.length === 0) return 'none'
  const [median, p95, p99, most] = [0.5, 0.95, 0.99, 1].map((share) => count(percentile(late, share)))
  return `${count(late.length)}: median ${median}, p95 ${p95}, p99 ${p99}, most ${most} ms`
}

/** The rows of the soak's table in docs/reference/performance.md. */
export function figuresOf(run: Run): [string, string][] {
  const { calls, faults, deliveries, loads, drain, errors } = run
  const slots = slotsSeen(run)
  const isNearFault = ({ at, seen }: Slot): boolean =>
    faults.some(({ kind, from, to }) => kind !== 'receiver outage' && from <= seen && at <= to + AFTERMATH_MS)
  const [calm, troubled] = [slots.filter((slot) => !isNearFault(slot)), slots.filter(isNearFault)]
  const commits = new Map(run.history.commits.map(({ versionId, lateMs }) => [versionId, lateMs]))
  const committed = ({ versionId }: Slot): number => commits.get(versionId) ?? NaN
  const sighted = ({ at, seen }: Slot): number => seen - at
  const events = new Set(deliveries.map(({ id }) => id)).size
  const changes = run.history.audit.filter(({ action }) =>
    /^(document\.(un)?published|deployment\.|release\.(live|suspended))/.test(action),
  )
  const lastMoment = calls.filter(({ kind, sent, at = 0 }) => kind === 'cancel' && at - sent <= 400)
  const load = (share: number): string => percentile(loads, share).toFixed(1)

  return [
    ['Run', `${run.minutes} minutes, seed ${run.seed}`],
    ['Load average', `median ${load(0.5)}, most ${load(1)}, on ${run.cores} cores`],
    ['Changes asked for', tally(calls.map(({ name }) => name))],
    ['Their outcomes', tally(calls.map(({ outcome }) => outcome))],
    ['Cancels in the last 400 ms, or later', tally(lastMoment.map(({ outcome }) => outcome))],
    ['Lists read', count(run.reads.length)],
    ['Faults', tally(faults.map(({ kind }) => kind))],
    ['Server errors', tally(errors.map(({ status }) => `of status ${status}`))],
    ['History', tally(changes.map(({ action }) => `\`${action}\``))],
    ['Slots with no fault nearby, committed', spread(calm.map(committed))],
    ['The same, first seen by a reader', spread(calm.map(sighted))],
    ['Slots with a fault nearby, committed', spread(troubled.map(committed))],
    ['The same, first seen by a reader', spread(troubled.map(sighted))],
    ['Webhook events', `${count(events)}, and ${count(deliveries.length - events)} repeats`],
    ['Drain', `${count(drain.ms / 1000)} s, with ${count(drain.replayed)} events replayed`],
  ]
}
