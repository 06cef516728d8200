import { setTimeout as sleep } from 'node:timers/promises'
import { sleepUntil, soon } from './keep-editing'
import type { Random } from './random'
import type { Authorization, Page } from './record'
import { request, type Reply } from './request'
import type { SoakSetup } from './set-up'

interface Release {
  id: string
  state: string
  fingerprint: string
  publishAt: string | null
}

type Item = Omit<Authorization['items'][number], 'versionId'> & { offeredVersionId: string }

/**
 * Keeps preparing two releases of the same pages, the second written on the first, arms them a moment apart, and then
 * disturbs the first as its slot comes.
 */
export async function keepReleasing(
  { record, instances, launches }: SoakSetup,
  random: Random,
  timeUp: AbortSignal,
): Promise<void> {
  const { workspace, pages } = launches
  let edits = 0

  function send<Answer>(method: string, path: string, input?: object): Promise<Reply<Answer>> {
    const up = instances.filter(({ isUp }) => isUp)
    return request(
      record,
      method,
      `${random.pick(up.length > 0 ? up : instances).url}/api/v1/workspaces/${workspace}${path}`,
      input,
    )
  }

  async function save({ id: release }: Release, { documentId }: Page): Promise<boolean> {
    const { answer } = await send<Page>('GET', `/documents/${documentId}?release=${release}`)
    const locales = { en: { title: `Launch ${++edits}`, body: `Take ${edits}.` } }
    return (
      answer !== undefined &&
      (await send('PUT', `/documents/${documentId}`, { release, expectedVersionId: answer.versionId, locales }))
        .outcome === 'done'
    )
  }

  /** Reads a release and then its items, and schedules it for `at` or, without that, confirms it. */
  async function authorize({ id }: Release, at?: number): Promise<void> {
    const { answer: release } = await send<Release>('GET', `/releases/${id}`)
    const { answer: shown } = await send<{ items: Item[] }>('GET', `/releases/${id}/items`)
    if (!release || !shown) return
    const input = { expectedFingerprint: release.fingerprint }
    const { outcome } = await (at
      ? send('PUT', `/releases/${id}/schedule`, { ...input, publishAt: new Date(at).toISOString() })
      : send('POST', `/releases/${id}/confirm`, input))
    const items = shown.items.map(({ documentId, offeredVersionId: versionId, previousVersionId }) => ({
      documentId,
      versionId,
      previousVersionId,
    }))
    if (outcome !== 'refused')
      record.authorizations.push({ releaseId: id, at: at ?? Date.parse(release.publishAt ?? ''), items })
  }

  async function prepare(): Promise<Release | undefined> {
    const { answer: release } = await send<Release>('POST', '/releases', { name: 'Launch' })
    for (const page of pages) if (!release || !(await save(release, page))) return undefined
    return release
  }

  /** Waits for what is armed to go out, and deletes the rest. */
  async function clear(): Promise<void> {
    while (!timeUp.aborted) {
      const { answer } = await send<{ items: Release[] }>('GET', '/releases?state=pending')
      if (answer?.items.length === 0) return
      const left = answer?.items.some(({ state }) => state === 'armed') ? [] : (answer?.items ?? [])
      for (const { id } of left) await send('DELETE', `/releases/${id}`)
      await sleep(300)
    }
  }

  const edit = (first: Release): Promise<unknown> => save(first, random.pick(pages))
  /** A move back in review holds a release, without changing the version that the second was written on. */
  async function hold({ id }: Release): Promise<unknown> {
    const { documentId } = random.pick(pages)
    const { answer } = await send<Page>('GET', `/documents/${documentId}?release=${id}`)
    const status = (to: string): Promise<unknown> =>
      send('POST', `/documents/${documentId}/status`, { expectedVersionId: answer?.versionId, status: to })
    return status('approved').then(() => status('draft'))
  }
  const disturbances: ((first: Release, second: Release) => Promise<unknown>)[] = [
    () => Promise.resolve(),
    () => Promise.resolve(),
    edit,
    hold,
    (first) => hold(first).then(() => authorize(first)),
    (first, second) =>
      edit(first)
        .then(() => authorize(first))
        .then(() => authorize(second)),
    ({ id }) => send('DELETE', `/releases/${id}/schedule`),
  ]

  for (;;) {
    for (const disturb of random.shuffled(disturbances)) {
      await clear()
      if (timeUp.aborted) return
      const first = await prepare()
      const second = first && (await prepare())
      if (!first || !second) continue
      launches.slot = soon(random)
      await authorize(first, launches.slot)
      await authorize(second, launches.slot + random.pick([0, 1000]))
      await sleepUntil(launches.slot - random.pick([random.between(-20, 400), random.between(800, 2000)]))
      await disturb(first, second)
    }
  }
}
