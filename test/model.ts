import { expect } from 'vitest'
import type { Context } from '@/lib/access/context'
import type { ReviewStatus, Status } from '@/lib/content/status'
import { isRefusal } from '@/lib/core/refusal'
import { databaseNow } from '@/lib/db/clock'
import type { BuiltSite } from './built-site'
import type { RulesDesk } from './rules'

/** The rules, restated with no database and none of the product's code. Time is counted in whole days. */
export interface Model {
  today: number
  publishFrom: ReviewStatus | null
  pages: ModelPage[]
  /** The versions that the model has published so far, in order. */
  published: string[]
  /** On a built site: the version that the web server has of each page, by its id. */
  served?: Record<string, string>
}

export interface ModelPage {
  id: string
  /** Oldest first, so the last is current. */
  versionIds: string[]
  status: Status
  live: string | null
  schedule: { versionId: string; day: number; armed: boolean } | null
  deleted: boolean
}

export const DAY = 86_400_000

const REVIEW = ['draft', 'in_review', 'approved']

export const currentOf = (page: ModelPage) => page.versionIds.at(-1)!

export const qualifies = ({ publishFrom }: Model, { status }: ModelPage) =>
  publishFrom !== null && REVIEW.indexOf(status) >= REVIEW.indexOf(publishFrom)

export function goLive(model: Model, page: ModelPage) {
  Object.assign(page, { status: 'published', live: currentOf(page), schedule: null })
  model.published.push(currentOf(page))
}

/** One try at a command, on one page. */
export interface Attempt {
  model: Model
  desk: RulesDesk
  page: ModelPage
  by: Context
  mayPublish: boolean
  /** The version that the caller names, and whether it is the current one. */
  saw: { id: string; versionId: string }
  fresh: boolean
}

export interface Rule<Result = unknown> {
  allowed: boolean
  real: () => Promise<Result>
  /** What the command does to the model, if it is allowed. */
  effect(result: Result): void
}

export async function follow({ allowed, real, effect }: Rule) {
  const outcome = await real().then(
    (result) => ({ result }),
    (error: unknown) => (isRefusal(error) ? { refusal: error.message } : Promise.reject(error)),
  )
  expect(outcome, 'The product and the model allow the same commands').toHaveProperty(allowed ? 'result' : 'refusal')
  if ('result' in outcome) effect(outcome.result)
}

/** What the web server really has, against the model's. `before` is the model ahead of the command. */
export function checkServed(before: Model, model: Model, site: BuiltSite) {
  const pages = Object.values(site.served()).map((text) => JSON.parse(/^presstime: (.*)$/m.exec(text)![1]!))
  for (const { id, versionId } of pages) {
    const [was, page] = [before.served![id], model.pages.find((each) => each.id === id)!]
    expect(model.published, 'The site holds nothing that was withdrawn or is not yet due').toContain(versionId)
    expect(page.versionIds.indexOf(versionId), 'The site never goes back').toBeGreaterThanOrEqual(
      page.versionIds.indexOf(was!),
    )
  }
  expect(Object.fromEntries(pages.map(({ id, versionId }) => [id, versionId])), 'The site and the model agree').toEqual(
    model.served,
  )
}

const ENDINGS = ['schedule.cancelled', 'timed publication']

/** The promises, each checked on what the database holds after a command. `before` is the model ahead of it. */
export async function checkInvariants(before: Model, model: Model, desk: RulesDesk) {
  const where = { workspaceId: desk.admin.workspace.id }
  const { client } = desk.db
  const [now, audit, live, schedules, documents] = await Promise.all([
    databaseNow(client),
    client.auditEvent.findMany({ where: { ...where, documentId: { not: null } }, orderBy: { id: 'asc' } }),
    client.livePage.findMany({ where }),
    client.schedule.findMany({ where }),
    client.document.findMany({ where, include: { current: true } }),
  ])
  const events = audit.map(({ action, documentId, details }) => ({
    action: action === 'document.published' && 'scheduledBy' in (details as object) ? 'timed publication' : action,
    documentId,
    versionId: (details as { versionId?: string }).versionId,
  }))

  const dayOf = (at: Date) => model.today + Math.ceil((at.getTime() - now.getTime()) / DAY)

  for (const [index, page] of model.pages.entries()) {
    const own = ({ documentId }: { documentId: string | null }) => documentId === page.id
    const count = (...actions: string[]) =>
      events.filter((event) => own(event) && actions.includes(event.action)).length
    const [serving, pending] = [live.find(own)?.versionId ?? null, schedules.find(own)]
    const was = before.pages[index]

    if (serving && serving !== was?.live && serving !== page.live) {
      expect(was?.schedule, 'Only an authorized version goes live').toMatchObject({ versionId: serving, armed: true })
      expect(was?.schedule?.day, 'Nothing goes live early').toBeLessThanOrEqual(model.today)
    }
    expect(
      count('document.published', 'timed publication'),
      'One authorization publishes at most once',
    ).toBeLessThanOrEqual(model.published.filter((versionId) => page.versionIds.includes(versionId)).length)
    expect(count(...ENDINGS), 'No schedule ends without an audit row').toBe(
      count('schedule.created') - (pending ? 1 : 0),
    )

    const current = documents.find(({ id }) => id === page.id)?.current
    expect(
      {
        current: current && [current.id, current.status],
        live: serving,
        schedule: pending && {
          versionId: pending.versionId,
          armed: pending.state === 'armed',
          day: dayOf(pending.dueAt),
        },
      },
      'The product and the model agree',
    ).toEqual({
      current: page.deleted ? undefined : [currentOf(page), page.status],
      live: page.live,
      schedule: page.schedule ?? undefined,
    })
  }
}
