import fc from 'fast-check'
import { expect, test } from 'vitest'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { may } from '@/lib/identity/access/permissions'
import { LIMITS } from '@/lib/platform/limits'
import { readInPairs, useDesk } from '@/test/rules'
import { SLOT_ACTIONS, type AuditAction } from './actions'
import { browseAudit } from './browse-audit'
import { listActors } from './list-actors'
import { listAudit } from './list-audit'

const desk = useDesk()

const ACTIONS: AuditAction[] = ['document.updated', 'schedule.created', 'deployment.live', 'deployment.failed']

test('every reader and filter gets exactly the rows that a plain reading of the rules gives, in order', async () => {
  const { collections, workspace } = desk.admin
  const instant = fc.integer({ min: 0, max: 9 }).map((day) => new Date(Date.UTC(2020, 0, 1 + day)))
  const [action, actorId] = [fc.constantFrom(...ACTIONS), fc.constantFrom('a', 'b')]
  const documentId = fc.constantFrom(crypto.randomUUID(), crypto.randomUUID())
  const collectionIds = fc.shuffledSubarray(collections.map(({ id }) => id))
  const data = fc
    .sample(fc.record({ at: instant, action, actorId, documentId, collectionIds }), { seed: 4, numRuns: 40 })
    .map((row) => ({ ...row, workspaceId: workspace.id, actorType: 'user', actorName: 'Editor', details: {} }))
  await desk.db.client.auditEvent.createMany({ data })
  const rows = await desk.db.client.auditEvent.findMany({ orderBy: [{ at: 'desc' }, { id: 'desc' }] })

  const grants = ['*', 'news', 'docs'].flatMap((path) => [
    [`collections.${path}.read`],
    [`collections.${path}.changeStatus`, `collections.${path}.publish`],
  ])
  const day = instant.map((at) => at.toISOString())
  const filters = fc.record({ action, actorId, documentId, from: day, to: day }, { requiredKeys: [] })
  const agrees = fc.asyncProperty(fc.subarray(grants, { maxLength: 3 }), filters, async (held, filter) => {
    const reader = { ...desk.admin, abilities: ['audit.read', ...held.flat()] }
    const expected = rows.filter((row) => {
      const verb = SLOT_ACTIONS.includes(row.action as AuditAction) ? 'publish' : 'read'
      const allowed = collections.some((each) => row.collectionIds.includes(each.id) && may(reader, verb, each))
      const at = row.at.toISOString()
      return (
        (allowed || row.collectionIds.length === 0) &&
        (['action', 'actorId', 'documentId'] as const).every((key) => (filter[key] ?? row[key]) === row[key]) &&
        at >= (filter.from ?? '') &&
        at < (filter.to ?? '9')
      )
    })
    const found =
      expected.length > 0
        ? await readInPairs((paging) => listAudit(reader, { ...filter, ...paging }))
        : (await listAudit(reader, filter)).items
    expect(found.map(({ id }) => id)).toEqual(expected.map(({ id }) => String(id)))
  })
  await fc.assert(agrees, {
    seed: 4,
    numRuns: 60,
    examples: [
      [[], {}],
      [grants, {}],
    ],
  })
})

test('the screen stops counting at its limit and says so, and the API counts on', async () => {
  const add = (rows: number) => desk.db.client.$executeRaw`
    INSERT INTO audit_events (workspace_id, at, action, actor_type, actor_id, actor_name, collection_ids, details)
    SELECT ${desk.admin.workspace.id}::uuid, utc_now(), 'image.uploaded', 'user', 'a', 'Editor', '{}', '{}'
    FROM generate_series(1, ${rows}::int)`
  const [filter, total] = [{ action: 'image.uploaded' } as const, LIMITS.auditRowsCounted]
  await add(total)
  expect(await browseAudit(desk.editor, filter)).toMatchObject({ total, beyondTotal: false })
  await add(1)
  expect(await browseAudit(desk.editor, filter)).toMatchObject({ total, beyondTotal: true })
  expect((await listAudit(desk.editor, filter)).total).toBe(total + 1)
})

test('a row says whether its document is still there', async () => {
  const [gone] = await desk.drafts(2)
  await deleteDocument(desk.editor, { documentId: gone!.id })
  const { items } = await listAudit(desk.editor, { action: 'document.created' })
  expect(items.map(({ documentExists }) => documentExists)).toEqual([true, false])
})

test('everyone who has acted can be chosen, by their present name or else the one that they had', async () => {
  await desk.edit(await desk.draft())
  await desk.db.client.user.update({ where: { id: desk.editor.actor.id }, data: { name: 'Chief' } })
  await desk.db.client.user.delete({ where: { id: desk.writer.actor.id } })
  expect((await listActors(desk.admin)).map(({ name }) => name)).toEqual(['Admin', 'Chief', 'Writer'])
})

test('the screen’s queries refuse whoever may not read the log', async () => {
  await desk.expectRefusal(() => browseAudit(desk.writer, {}), 'FORBIDDEN')
  await desk.expectRefusal(() => listActors(desk.viewer), 'FORBIDDEN')
})
