import { setTimeout as sleep } from 'node:timers/promises'
import type { Random } from './random'
import { textOf, type Call, type Page } from './record'
import { request, type Reply } from './request'
import type { SoakCollection, SoakSetup } from './set-up'

interface DocumentAnswer {
  versionId: string
  schedule: { versionId: string } | null
}

/** A simulated editor. Each call but `save` gives whether it was acknowledged. */
export interface Editor {
  /** Tries until a new draft of the page is acknowledged, or the run is over. */
  save: (index: number) => Promise<void>
  schedule: (at: number) => Promise<boolean>
  reschedule: (at: number) => Promise<boolean>
  confirm: (index: number) => Promise<boolean>
  cancel: () => Promise<boolean>
  publish: () => Promise<boolean>
  unpublish: () => Promise<boolean>
  scheduleTakedown: (at: number) => Promise<boolean>
  /** Waits until nothing is armed, since the next save would suspend a stuck schedule and so hide it. */
  settle: () => Promise<void>
}

/** One person at one collection, who sends each call to any instance and notes what they were told. */
export function editorOf(
  { record, instances }: SoakSetup,
  target: SoakCollection,
  random: Random,
  timeUp: AbortSignal,
): Editor {
  const { pages, workspace, collection } = target
  const isBulk = pages.length > 1
  let drafts = 0

  function send<Answer>(method: string, path: string, input?: object): Promise<Reply<Answer>> {
    const up = instances.filter(({ isUp }) => isUp)
    const { url } = random.pick(up.length > 0 ? up : instances)
    return request(record, method, `${url}/api/v1/workspaces/${workspace}${path}`, input)
  }

  async function change(
    call: Pick<Call, 'kind' | 'name' | 'at'> & { pages?: Page[] },
    ...how: Parameters<typeof send>
  ): Promise<boolean> {
    target.slot = call.at ?? target.slot
    type Item = { documentId: string; outcome?: string }
    const { sent, answered, outcome, answer } = await send<{ items?: Item[]; skipped?: Item[] | number }>(...how)
    const skipped = Array.isArray(answer?.skipped)
      ? answer.skipped
      : (answer?.items ?? []).filter((item) => item.outcome === 'skipped')
    const changed = (call.pages ?? pages).filter((page) => !skipped.some((item) => item.documentId === page.documentId))
    record.calls.push({ ...call, sent, answered, pages: changed, outcome: changed.length > 0 ? outcome : 'refused' })
    return outcome === 'done' && changed.length > 0
  }

  const path = (index = 0): string => `/documents/${pages[index]!.documentId}`
  const seen = (index = 0): object => ({ expectedVersionId: pages[index]!.versionId })
  const selection = (): object[] => pages.map(({ documentId }, index) => ({ documentId, ...seen(index) }))
  const iso = (at: number): string => new Date(at).toISOString()
  const armOne = (name: string, at: number): Promise<boolean> =>
    change({ kind: 'arm', name, at }, 'PUT', `${path()}/schedule`, { ...seen(), publishAt: iso(at) })

  return {
    async save(index) {
      const { documentId } = pages[index]!
      let expectedVersionId = pages[index]!.versionId
      while (!timeUp.aborted) {
        const en = { title: `${collection} draft ${++drafts}`, body: `Page ${index}, *take ${drafts}*.` }
        const input = { expectedVersionId, locales: { en } }
        const { sent, answered, outcome, answer } = await send<DocumentAnswer>('PUT', path(index), input)
        const page = { documentId, versionId: answer?.versionId ?? '', text: textOf(en) }
        const stopped = answer?.schedule?.versionId
        record.calls.push({ kind: 'save', name: 'save', sent, answered, outcome, pages: [page], stopped })
        if (answer) return void (pages[index] = page)
        await sleep(300)
        expectedVersionId = (await send<DocumentAnswer>('GET', path(index))).answer?.versionId ?? expectedVersionId
      }
    },
    schedule(at) {
      if (!isBulk) return armOne('schedule', at)
      return change({ kind: 'arm', name: 'bulk schedule', at }, 'POST', '/schedules/bulk', {
        ids: pages.map(({ documentId }) => documentId),
        expectedVersions: Object.fromEntries(pages.map(({ documentId, versionId }) => [documentId, versionId])),
        publishAt: iso(at),
        dryRun: false,
      })
    },
    reschedule(at) {
      if (!isBulk) return armOne('reschedule', at)
      const input = { schedules: selection(), publishAt: iso(at) }
      return change({ kind: 'arm', name: 'reschedule', at }, 'POST', '/schedules/reschedule', input)
    },
    confirm: (index) =>
      change(
        { kind: 'arm', name: 'confirm', at: target.slot, pages: [pages[index]!] },
        'POST',
        `${path(index)}/schedule/confirm`,
        { ...seen(index), expectedPublishAt: iso(target.slot) },
      ),
    cancel() {
      const call = { kind: 'cancel', name: 'cancel', at: target.slot } as const
      if (!isBulk) return change(call, 'DELETE', `${path()}/schedule`)
      return change(call, 'POST', '/schedules/cancel', { schedules: selection() })
    },
    publish: () =>
      change({ kind: 'publish', name: 'publish now' }, 'POST', `${path()}/status`, { ...seen(), status: 'published' }),
    unpublish: () => change({ kind: 'unpublish', name: 'unpublish' }, 'POST', `${path()}/unpublish`),
    scheduleTakedown: (at) =>
      change({ kind: 'takedown', name: 'takedown', at }, 'PUT', `${path()}/unpublish-schedule`, {
        unpublishAt: iso(at),
      }),
    async settle() {
      while (!timeUp.aborted) {
        await sleep(500)
        const { answer } = await send<{ total: number }>(
          'GET',
          `/schedules?state=armed&collection=${collection}&limit=1`,
        )
        if (answer?.total === 0) return
      }
    },
  }
}
