import { expect } from 'vitest'
import { databaseNow } from '@/lib/platform/db/clock'
import type { RulesDesk } from './rules'

/** A page has this many paragraphs. Each edit rewrites the next one, so no two edits overlap. */
export const PARAGRAPHS = 60

export const BLANK_TEXT = Array.from({ length: PARAGRAPHS }, (_, index) => `Paragraph ${index} is blank.`).join('\n\n')

export const editParagraph = (index: number) => (body: string) =>
  body.replace(`Paragraph ${index} is blank.`, `Paragraph ${index} is edited.`)

const editsIn = (body: string) => [...body.matchAll(/Paragraph (\d+) is edited/g)].map(([, index]) => index!)

/** What someone authorized for one page: its version, or null for a takedown, and the versions that they saw it follow. */
export interface Authorized {
  versionId: string | null
  over: (string | null)[]
}

/** What the commands' authors were shown, which is all that the checks take from anywhere but the database's history. */
export interface Witness {
  /** By release id or, for a page's own publication, by its document's id. Then by document id. */
  authorized: Map<string, Map<string, Authorized>>
  /** How many events have been checked. */
  checked: number
}

/** The promises of releases and timelines, on the events since the last check. Gives a name for each kind that it met. */
export async function checkReleases({ db }: RulesDesk, witness: Witness): Promise<string[]> {
  const events = await db.client.$queryRaw<
    { action: string; documentId: string; transaction: string; details: Record<string, string | null> }[]
  >`SELECT action, document_id AS "documentId", xmin::text AS transaction, details FROM audit_events
    WHERE action IN ('document.published', 'document.unpublished') ORDER BY id OFFSET ${witness.checked}`
  witness.checked += events.length
  const bodyOf = async (versionId: string) =>
    (await db.client.versionLocale.findFirstOrThrow({ where: { versionId } })).body
  const met: string[] = []

  for (const { action, documentId, details } of events) {
    const { releaseId, versionId, previousVersionId = null, scheduledBy, revertsId } = details
    if (action !== 'document.published' || revertsId) continue
    if (scheduledBy) {
      const shown = witness.authorized.get(releaseId ?? documentId)?.get(documentId)
      expect(shown?.versionId, 'Only the version that was authorized goes live').toBe(versionId)
      if (previousVersionId) {
        expect(shown!.over, 'No version goes live over a predecessor that its authorizer was not shown').toContain(
          previousVersionId,
        )
        met.push(releaseId ? 'a release updated a page' : 'a schedule updated a page')
      }
    }
    if (previousVersionId) {
      expect(editsIn(await bodyOf(versionId!)), 'No edit that has been live is erased').toEqual(
        expect.arrayContaining(editsIn(await bodyOf(previousVersionId))),
      )
    }
  }

  for (const id of new Set(events.flatMap(({ details }) => details.releaseId ?? []))) {
    const own = events.filter(({ details }) => details.releaseId === id)
    const published = own.filter(({ action }) => action === 'document.published').map(({ documentId }) => documentId)
    const promised = [...witness.authorized.get(id)!].filter(([, { versionId }]) => versionId).map(([page]) => page)
    expect(published.sort(), 'No release is ever seen in part').toEqual(promised.sort())
    expect(await db.client.schedule.count({ where: { releaseId: id } }), 'No release leaves an item behind').toBe(0)
    expect(
      new Set(own.map(({ transaction, details }) => transaction + details.deploymentId)).size,
      'A release is one commit',
    ).toBe(1)
    if (own.length > 1) met.push('a release of several pages went out')
  }
  await checkTimelines(db)
  return met
}

/** Works out each page's timeline afresh, and compares what is stored for the changes that are not yet due. */
async function checkTimelines({ client }: RulesDesk['db']) {
  const [now, documents] = [
    await databaseNow(client),
    await client.document.findMany({ include: { live: true, schedules: true } }),
  ]
  for (const { live, formerVersionId, schedules } of documents) {
    const place = ({ groupType, dueAt, releaseId, versionId }: (typeof schedules)[number]) =>
      [Number(groupType !== 'correction'), dueAt?.toISOString() ?? 'Z', releaseId ?? '0', Number(!versionId)].join()
    let previous = { previousId: live?.versionId ?? formerVersionId, previousIsLive: live !== null }
    for (const change of schedules.toSorted((a, b) => (place(a) < place(b) ? -1 : 1))) {
      if (change.versionId && (!change.dueAt || change.dueAt > now)) {
        expect(change, 'Each pending version knows what comes before it').toMatchObject(previous)
      }
      previous = { previousId: change.versionId ?? previous.previousId, previousIsLive: change.versionId !== null }
    }
  }
}
