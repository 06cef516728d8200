import { firstSightings } from './grants'
import { FAULT_KINDS, type History, type Observations } from '../record'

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
export function enoughHappened(record: Observations, { audit }: History): string[] {
  const done = new Set(record.calls.filter(({ outcome }) => outcome === 'done').map(({ name }) => name))
  const sightings = firstSightings(record).length
  return [
    ...CALLS.filter((name) => !done.has(name)).map((name) => `No "${name}" was acknowledged`),
    ...FAULT_KINDS.filter((kind) => !record.faults.some((fault) => fault.kind === kind)).map((kind) => `No ${kind}`),
    ...(audit.some(({ action }) => action === 'schedule.suspended') ? [] : ['No edit suspended a schedule']),
    ...(sightings < LEAST_SIGHTINGS ? [`Readers saw ${sightings} versions, fewer than ${LEAST_SIGHTINGS}`] : []),
  ]
}
