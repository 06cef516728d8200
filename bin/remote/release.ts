import {
  PresstimeError,
  type Client,
  type ListReleasesInput,
  type Release,
  type ReleaseItem,
  type Time,
} from '@/lib/api/client/index'
import { isUuid } from '@/lib/platform/schemas'
import { plural, quoted } from '@/lib/platform/words'
import { describeStanding, describeStep, whyNotStep, type ReleaseStep } from '@/lib/publishing/releases/release-wording'
import { situationOf } from '@/lib/publishing/schedules/situation'
import { connect, type Connection } from './connect'
import { CommandError, formatLocalInstant, localZone, PREVIEW_NOTE, type Outcome } from './outcome'
import { previewTime, timeOf, type TimeOptions } from './time-options'

export interface ListOptions extends Connection {
  all?: true
}

export interface StepOptions extends Connection, Partial<TimeOptions> {
  notAfter?: string
  yes?: true
}

export async function listReleases(options: ListOptions): Promise<Outcome> {
  const items = await allReleases(await connect(options), { state: options.all ? undefined : 'pending' })
  const none = options.all ? 'There is no release.' : 'No release has yet to go out.'
  return {
    json: { items, total: items.length },
    lines: items.length > 0 ? items.map(releaseLine) : [none],
    complete: true,
  }
}

export async function showRelease(name: string, options: Connection): Promise<Outcome> {
  const client = await connect(options)
  const { release } = await findRelease(client, name)
  const items = await allItems(client, release)
  return { json: { release, items }, lines: linesOf(release, items), complete: true }
}

/** Previews a step, or with `--yes` takes it. A step that can send the release out names it as a preview printed it. */
export async function takeStep(step: ReleaseStep, name: string, options: StepOptions): Promise<Outcome> {
  const { yes, notAfter, zone = localZone() } = options
  const time = options.at === undefined ? undefined : timeOf({ ...options, at: options.at })
  const client = await connect(options)
  const { release, fingerprint } = await findRelease(client, name)

  if (!yes) {
    if (fingerprint && fingerprint !== release.fingerprint) {
      throw new PresstimeError('CONFLICT', `${quoted(release.name)} has changed since that fingerprint. Leave it out.`)
    }
    const at = time && previewTime(time)
    const unavailable = whyNotStep(release, step, zone)
    const items = await allItems(client, release)
    const ending = unavailable ?? describeStep(release, step, { now: new Date(), zone, at })
    return {
      json: { dryRun: true, release, items, unavailable },
      lines: [...linesOf(release, items), ending, ...(unavailable ? [] : [PREVIEW_NOTE])],
      complete: !unavailable,
    }
  }

  if (!fingerprint && step !== 'cancel') {
    throw new CommandError(
      'USAGE',
      'Name the release that you reviewed, as id@fingerprint. Without --yes, this prints it.',
    )
  }
  const shown = { expectedFingerprint: fingerprint ?? release.fingerprint }
  const done =
    step === 'split'
      ? await client.releases.split(release.id, shown)
      : {
          release: await (step === 'schedule'
            ? client.releases.schedule(release.id, { ...(time as Time), ...shown, notAfter })
            : client.releases[step](release.id, shown)),
          remainder: undefined,
        }
  return {
    json: { dryRun: false, ...done },
    lines: [done.release, done.remainder].flatMap((each) => (each ? describeStanding(each, zone) : [])),
    complete: done.release.state !== 'needs_reconfirm',
  }
}

export async function allReleases(client: Client, query: ListReleasesInput): Promise<Release[]> {
  const releases: Release[] = []
  for await (const release of client.releases.list(query)) releases.push(release)
  return releases
}

async function allItems(client: Client, { id }: Release): Promise<ReleaseItem[]> {
  const items: ReleaseItem[] = []
  for await (const item of client.releases.items(id, { limit: 500 })) items.push(item)
  return items
}

/** A release is named by its id, or by its name while it has yet to go out. `@fingerprint` may follow either. */
async function findRelease(client: Client, given: string): Promise<{ release: Release; fingerprint?: string }> {
  const [, name = given, fingerprint] = /^(.+)@([0-9a-f]{16})$/s.exec(given) ?? []
  if (isUuid(name)) return { release: await client.releases.get(name), fingerprint }
  const [release, another] = (await allReleases(client, { state: 'pending', q: name })).filter(
    (each) => each.name === name,
  )
  if (release && !another) return { release, fingerprint }
  const count = another ? 'Several releases that have yet to go out are' : 'No release that has yet to go out is'
  throw new PresstimeError(
    another ? 'CONFLICT' : 'NOT_FOUND',
    `${count} named ${quoted(name)}. Give its id, from "presstime release list".`,
  )
}

export function situationOfRelease({ state, ...progress }: Release): string {
  return state === 'planning' || state === 'live' ? state : situationOf({ state, ...progress })
}

/** A release in the columns of the queue. */
export function releaseLine(release: Release): string[] {
  const { id, name, publishAt, itemCount, suspension, lastError, readiness } = release
  const stopped = suspension && [suspension.title && `${quoted(suspension.title)}:`, suspension.reason].join(' ').trim()
  const blocked = readiness.blocked > 0 ? `${plural(readiness.blocked, 'page is', 'pages are')} not ready.` : ''
  return [
    situationOfRelease(release).padEnd(15),
    id,
    publishAt ? formatLocalInstant(publishAt) : '',
    `(release of ${plural(itemCount, 'page')})`,
    name,
    lastError ?? stopped ?? blocked,
  ]
}

/** The release comes first, as the `id@fingerprint` that a step takes, and then each item with its problems. */
function linesOf(release: Release, items: ReleaseItem[]): Outcome['lines'] {
  const itemLines = items.map(({ action, documentId, title, versionNumber, suspension, lastError, problems }) => [
    action.padEnd(15),
    documentId,
    title,
    versionNumber === null ? '' : `(version ${versionNumber})`,
    lastError ?? suspension ?? '',
    ...problems.map(({ message }) => message),
  ])
  const more = release.hasMore ? ['It also has pages that you may not see.'] : []
  return [releaseLine(release).with(1, `${release.id}@${release.fingerprint}`), ...itemLines, ...more]
}
