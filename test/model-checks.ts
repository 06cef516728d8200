import { expect } from 'vitest'
import { databaseNow } from '@/lib/platform/db/clock'
import { isRefusal } from '@/lib/platform/refusal'
import type { BuiltSite } from './built-site'
import { currentOf, DAY, type Model, type ModelSchedule } from './model'
import { checkSecondPerson } from './model-approval'
import type { Attempt, Rule } from './model-rules'
import type { RulesDesk } from './rules'

/** Runs a command on the product, expects the model to agree on whether it is allowed, and applies it there too. */
export async function tryOnBoth({ allowed, real, effect }: Rule) {
  const outcome = await real().then(
    (result) => ({ result }),
    (error: unknown) => (isRefusal(error) ? { refusal: error.message } : Promise.reject(error)),
  )
  expect(outcome, 'The product and the model allow the same commands').toHaveProperty(allowed ? 'result' : 'refusal')
  if ('result' in outcome) effect(outcome.result)
}

/** Compares the files that the web server has with the model's pages. */
export function checkServed(model: Model, site: BuiltSite) {
  const pages = Object.values(site.served()).map((text) => JSON.parse(/^presstime: (.*)$/m.exec(text)![1]!))
  expect(
    Object.fromEntries(pages.map(({ id, versionId }) => [id, versionId])),
    'The site holds nothing that is withdrawn, unapproved or not yet due, and all that is',
  ).toEqual(model.served)
}

/** A schedule in the form that is compared. Adding 0 turns -0 into 0. */
function present({ versionId, state, kept }: Pick<ModelSchedule, 'versionId' | 'state' | 'kept'>, day: number) {
  return { versionId, state, kept: Boolean(kept), day: day + 0 }
}

const SITE_CHANGES = ['document.published', 'document.unpublished']

/**
 * The promises, each checked on what the database holds after a command. Gives the deployments that the log names,
 * and how many changes went out with a second person's approval.
 */
export async function checkInvariants(
  model: Model,
  desk: RulesDesk,
): Promise<{ deployments: Attempt['deployments']; approved: number }> {
  const { client } = desk.db
  const [now, audit, livePages, schedules, documents, versions, tokens] = await Promise.all([
    databaseNow(client),
    client.auditEvent.findMany({ orderBy: { id: 'asc' } }),
    client.livePage.findMany(),
    client.schedule.findMany(),
    client.document.findMany(),
    client.version.findMany(),
    client.apiToken.findMany(),
  ])
  const events = audit.map(({ details, ...event }) => ({ ...event, details: details as Record<string, string> }))
  const dayOf = (at: Date) => model.today + Math.ceil((at.getTime() - now.getTime()) / DAY)
  const deployments: Attempt['deployments'] = {}
  const approved = checkSecondPerson(events, (id) => tokens.find((token) => token.id === id)?.ownerId ?? id)

  for (const page of model.pages) {
    const own = ({ documentId }: { documentId: string | null }) => documentId === page.id
    const logged = (...actions: string[]) => events.filter((event) => own(event) && actions.includes(event.action))
    const [live, pending, changes] = [livePages.find(own), schedules.filter(own), logged(...SITE_CHANGES)]
    deployments[page.id] = changes.map(({ details }) => details.deploymentId!)

    expect(live?.versionId ?? null, 'Only what is authorized, approved and due is live').toBe(page.live)
    expect(
      changes.map(({ action, details }) => (action === 'document.published' ? details.versionId : null)),
      'Each change is made once, and nothing is live even for a moment between two commands',
    ).toEqual(page.changes.map(({ to }) => to))
    expect(
      logged('schedule.cancelled').length + changes.filter(({ details }) => 'scheduledBy' in details).length,
      'No schedule ends without an audit row',
    ).toBe(logged('schedule.created').length - pending.length)

    const dates = live && [live.publishedAt, live.updatedAt].map((date) => date.toISOString()).join()
    page.dates ??= dates
    expect(dates, 'Dates change only with the page, and an undo brings back the ones before').toBe(page.dates)

    expect(
      {
        current: documents.find(({ id }) => id === page.id)?.currentVersionId,
        statuses: Object.fromEntries(versions.filter(own).map(({ id, status }) => [id, status])),
        schedules: Object.fromEntries(
          pending.map((each) => [
            each.kind,
            present({ ...each, kept: each.kind === 'publish' && !each.pinsDraft }, dayOf(each.dueAt)),
          ]),
        ),
      },
      'The product and the model agree',
    ).toEqual({
      current: page.deleted ? undefined : currentOf(page),
      statuses: page.deleted ? {} : page.statuses,
      schedules: Object.fromEntries(
        Object.entries(page.schedules).map(([kind, each]) => [kind, present(each, Math.ceil(each.at))]),
      ),
    })
  }
  return { deployments, approved }
}
