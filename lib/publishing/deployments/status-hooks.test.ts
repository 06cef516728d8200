import { describe, expect, test, vi } from 'vitest'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import type { Context } from '@/lib/identity/access/context'
import { useDesk } from '@/test/rules'

const desk = useDesk()

type Change = (page: DocumentView, by: Context) => Promise<unknown>

const publish: Change = (page, by) => desk.publish(page, by)
const unpublish: Change = ({ id }, by) => unpublishDocument(by, { documentId: id })

/** Each with the moves that it makes of the live version and of the newer draft. */
const CHANGES: [string, Change, { live?: string; draft?: string }][] = [
  ['sending to review', (page, by) => desk.move(page, 'in_review', by), { draft: 'in_review' }],
  ['publishing', publish, { draft: 'published' }],
  ['archiving', (page, by) => desk.move(page, 'archived', by), { live: 'archived', draft: 'archived' }],
  ['unpublishing', unpublish, { live: 'archived' }],
  ['deleting', ({ id }, by) => deleteDocument(by, { documentId: id }), { live: 'archived' }],
]

async function scheduledUpdate() {
  const page = await desk.edit(await desk.publish(await desk.draft()))
  await desk.schedule(page)
  return page
}

function watch() {
  const hooks = { beforeStatusChange: vi.fn(), afterStatusChange: vi.fn() }
  const events = () => Object.values(hooks).map((hook) => hook.mock.calls.flat())
  return { hooks, events, ctx: desk.configured({ hooks }) }
}

describe.each(CHANGES)('%s', (_, change, moves) => {
  test('tells both hooks the same', async () => {
    const page = await scheduledUpdate()
    const { ctx, events } = watch()
    await change(page, ctx)

    const actor = { type: 'user', id: ctx.actor.id, name: 'Editor' }
    const about = { workspace: desk.slug, collection: 'news', documentId: page.id, path: page.path, actor }
    const expected = [
      { ...about, versionId: page.liveVersionId, from: 'published', to: moves.live },
      { ...about, versionId: page.versionId, from: 'draft', to: moves.draft },
    ].filter(({ to }) => to)
    expect(events()).toEqual([expected, expected])
  })

  test('changes nothing when the before hook objects, and says why', async () => {
    const page = await scheduledUpdate()
    const { ctx, hooks } = watch()
    hooks.beforeStatusChange.mockRejectedValue(new Error('Legal has not seen it.'))
    await desk.expectRefusal(() => change(page, ctx), 'INVALID_TRANSITION', /Legal has not seen it/)
    expect(hooks.afterStatusChange).not.toHaveBeenCalled()
  })

  test('asks no hook about a caller who is refused', async () => {
    const page = await scheduledUpdate()
    const { hooks, events } = watch()
    const blind = await desk.member('Blind', ['collections.docs.read'])
    await desk.expectRefusal(() => change(page, desk.configured({ hooks }, desk.viewer)), 'FORBIDDEN')
    await desk.expectRefusal(() => change(page, desk.configured({ hooks }, blind)), 'NOT_FOUND')
    expect(events()).toEqual([[], []])
  })
})

test('a scheduled publication gives the hooks what publishing by hand does, from System', async () => {
  const [manual, timed] = [await scheduledUpdate(), await scheduledUpdate()]
  const { ctx, events } = watch()
  await desk.publish(manual, ctx)
  await desk.sweepLater(ctx)
  const actor = { type: 'system', id: 'system', name: 'System' }
  for (const [byHand, ...others] of events()) {
    expect(others).toEqual([{ ...byHand, documentId: timed.id, versionId: timed.versionId, path: timed.path, actor }])
  }
})

test('a before hook that never answers is an objection', async () => {
  const page = await scheduledUpdate()
  const ctx = desk.configured({ hookTimeoutSeconds: 0.01, hooks: { beforeStatusChange: () => new Promise(() => {}) } })
  await desk.expectRefusal(() => desk.publish(page, ctx), 'INVALID_TRANSITION', /timed out/)
})

test('the after hook finds the change committed, may edit the page, and cannot undo it by failing', async () => {
  const page = await desk.draft()
  async function afterStatusChange() {
    await desk.edit(page, `Live: ${(await desk.served(page))?.versionId}`)
    throw new Error('The cache is down.')
  }
  await desk.publish(page, desk.configured({ hookTimeoutSeconds: 60, hooks: { afterStatusChange } }))
  const locales = { en: { body: `Live: ${page.versionId}` } }
  expect(await desk.reload(page)).toMatchObject({ liveVersionId: page.versionId, locales })
})

test('the after hook hears nothing of a change that rolled back', async () => {
  const page = await desk.draft()
  const { ctx, hooks } = watch()
  await desk.whileCommitFails('document.published', () => expect(desk.publish(page, ctx)).rejects.toThrow())
  expect(hooks.afterStatusChange).not.toHaveBeenCalled()
})

test.each<[string, Change, (page: DocumentView) => Promise<unknown>, string]>([
  ['an edit stops a publication', publish, (page) => desk.edit(page), 'STALE_VERSION'],
  ['a new status stops a publication', publish, (page) => desk.move(page, 'in_review'), 'CONFLICT'],
  ['a publication stops a takedown', unpublish, (page) => desk.publish(page), 'CONFLICT'],
  [
    'a tighter rule stops a publication',
    publish,
    () => updateCollection(desk.admin, { collection: 'news', publishFrom: 'approved' }),
    'INVALID_TRANSITION',
  ],
])('while the before hook runs nothing is locked, and %s', async (_, change, meanwhile, code) => {
  const page = await scheduledUpdate()
  const hooks = { beforeStatusChange: vi.fn(() => meanwhile(page)), afterStatusChange: vi.fn() }
  await expect(change(page, desk.configured({ hookTimeoutSeconds: 60, hooks }))).rejects.toMatchObject({ code })
  expect(hooks.beforeStatusChange).toHaveResolved()
  expect(hooks.afterStatusChange).not.toHaveBeenCalled()
})
