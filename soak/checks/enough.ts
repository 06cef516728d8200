import { FAULT_KINDS, type History, type Observations } from '../record'
import { firstSightings } from './grants'

const CALLS = [
  'save',
  'schedule',
  'bulk schedule',
  'reschedule',
  'confirm',
  'cancel',
  'publish now',
  'unpublish',
  'takedown',
]
const LEAST_SIGHTINGS = 100

/** Every other check passes on a run in which nothing happened. */
export function enoughHappened(record: Observations, { audit, released }: History): string[] {
  const done = new Set(record.calls.filter(({ outcome }) => outcome === 'done').map(({ name }) => name))
  const sightings = firstSightings(record).length
  return [
    ...CALLS.filter((name) => !done.has(name)).map((name) => `No "${name}" was acknowledged`),
    ...FAULT_KINDS.filter((kind) => !record.faults.some((fault) => fault.kind === kind)).map((kind) => `No ${kind}`),
    ...(audit.some(({ action }) => action === 'schedule.suspended') ? [] : ['No edit suspended a schedule']),
    ...(released.some(({ previousVersionId }) => previousVersionId) ? [] : ['No release followed another']),
    ...(audit.some(({ action }) => action === 'release.suspended') ? [] : ['No release was suspended']),
    ...(sightings < LEAST_SIGHTINGS ? [`Readers saw ${sightings} versions, fewer than ${LEAST_SIGHTINGS}`] : []),
  ]
}
