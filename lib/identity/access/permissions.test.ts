import { describe, expect, test } from 'vitest'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { getVersion, listVersions } from '@/lib/content/documents/versions'
import { updateCollection } from '@/lib/editing/collections/update-collection'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { getVersionPair } from '@/lib/editing/documents/get-version-pair'
import { restoreVersion } from '@/lib/editing/documents/restore-version'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { listAudit } from '@/lib/identity/audit/list-audit'
import { retrySchedule } from '@/lib/publishing/deployments/retry'
import { cancelSchedule } from '@/lib/publishing/schedules/cancel-schedule'
import { getSchedule } from '@/lib/publishing/schedules/get-schedule'
import { HOUR, openDesk } from '@/test/desk'
import { seen, useDesk } from '@/test/rules'
import { abilityFor, ALL_ABILITIES, VERBS, type Verb } from './abilities'
import type { Context } from './context'

const desk = useDesk()

type Page = DocumentView

const named = ({ id }: Page) => ({ documentId: id })
const holding = (abilities: string[]): Context => ({ ...desk.editor, abilities })
const allBut = (ability: string) => holding(ALL_ABILITIES.filter((each) => each !== ability))

async function withSchedule(page: Page) {
  await desk.schedule(page)
  return page
}

const PAGES = {
  draft: () => desk.draft(),
  live: async () => desk.publish(await desk.draft()),
  reviewed: async () => desk.move(await desk.draft(), 'in_review'),
  scheduled: async () => withSchedule(await desk.move(await desk.draft(), 'in_review')),
  suspended: async () => desk.move(await desk.edit(await withSchedule(await desk.draft())), 'in_review'),
  async overdue() {
    const page = await withSchedule(await desk.draft())
    await desk.pass(2 * HOUR)
    return page
  },
}

const RUN = {
  reading: (page, by) => desk.reload(page, by),
  'listing the versions of': (page, by) => listVersions(by, named(page)),
  'reading a version of': (page, by) => getVersion(by, { ...named(page), versionId: page.versionId }),
  comparing: (page, by) =>
    getVersionPair(by, { ...named(page), fromVersionId: page.versionId, toVersionId: page.versionId }),
  saving: (page, by) => desk.edit(page, 'New.', by),
  restoring: (page, by) => restoreVersion(by, { ...seen(page), versionId: page.versionId }),
  'moving forward': (page, by) => desk.move(page, 'in_review', by),
  'moving back': (page, by) => desk.move(page, 'draft', by),
  approving: (page, by) => desk.move(page, 'approved', by),
  archiving: (page, by) => desk.move(page, 'archived', by),
  publishing: (page, by) => desk.publish(page, by),
  unpublishing: (page, by) => unpublishDocument(by, named(page)),
  deleting: (page, by) => deleteDocument(by, named(page)),
  scheduling: (page, by) => desk.schedule(page, undefined, by),
  confirming: (page, by) => desk.confirm(page, by),
  cancelling: (page, by) => cancelSchedule(by, named(page)),
  retrying: (page, by) => retrySchedule(by, named(page)),
  'reading the schedule of': (page, by) => getSchedule(by, named(page)),
} satisfies Record<string, (page: Page, by: Context) => Promise<unknown>>

const BOTH: Verb[] = ['changeStatus', 'publish']

const NEEDS: [keyof typeof RUN, keyof typeof PAGES, Verb[]][] = [
  ['saving', 'scheduled', ['update']],
  ['restoring', 'scheduled', ['update']],
  ['moving forward', 'overdue', ['changeStatus']],
  ['moving back', 'reviewed', ['changeStatus']],
  ['moving back', 'scheduled', BOTH],
  ['moving back', 'suspended', BOTH],
  ['approving', 'draft', BOTH],
  ['archiving', 'draft', ['changeStatus']],
  ['archiving', 'scheduled', BOTH],
  ['archiving', 'live', BOTH],
  ['publishing', 'draft', BOTH],
  ['unpublishing', 'live', BOTH],
  ['deleting', 'draft', ['delete']],
  ['deleting', 'suspended', ['delete', ...BOTH]],
  ['deleting', 'live', ['delete', ...BOTH]],
  ['scheduling', 'draft', BOTH],
  ['scheduling', 'suspended', BOTH],
  ['confirming', 'suspended', BOTH],
  ['cancelling', 'scheduled', BOTH],
  ['retrying', 'overdue', BOTH],
  ['reading the schedule of', 'scheduled', BOTH],
]

test.each(NEEDS)('%s a %s page needs exactly %j on its own collection', async (operation, state, verbs) => {
  const page = await PAGES[state]()
  for (const missing of verbs) {
    const elsewhere = holding([...allBut(abilityFor('*', missing)).abilities, abilityFor('docs', missing)])
    await desk.expectRefusal(() => RUN[operation](page, elsewhere), 'FORBIDDEN')
  }
  await RUN[operation](page, holding(['read' as const, ...verbs].map((verb) => abilityFor('news', verb))))
})

describe('a page is not there', () => {
  async function expectAbsent(page: Page, by: Context) {
    for (const run of Object.values(RUN)) await desk.expectRefusal(() => run(page, by), 'NOT_FOUND', /no such document/)
  }

  test('for someone who holds everything in another collection', async () => {
    await expectAbsent(await PAGES.scheduled(), holding(VERBS.map((verb) => abilityFor('docs', verb))))
  })

  test('from another workspace, even for a site administrator', async () => {
    await expectAbsent(await PAGES.scheduled(), (await openDesk(desk.db)).admin)
  })

  test('under an id that is not one', async () => {
    await expectAbsent({ ...(await desk.draft()), id: "x','y}" }, desk.admin)
  })
})

test('asking for a schedule tells a Writer nothing of whether there is one', async () => {
  const pages = [await PAGES.reviewed(), await PAGES.scheduled()]
  for (const operation of ['reading the schedule of', 'cancelling', 'confirming', 'retrying'] as const) {
    const [without, withOne] = await Promise.allSettled(pages.map((page) => RUN[operation](page, desk.writer)))
    expect(without).toMatchObject({ reason: { code: 'FORBIDDEN' } })
    expect(withOne).toEqual(without)
  }
})

test('creating, changing a collection and reading the audit log each need their ability', async () => {
  await desk.expectRefusal(() => desk.draft({}, allBut('collections.*.create')), 'FORBIDDEN')
  await desk.expectRefusal(() => desk.draft({}, holding(['collections.docs.create'])), 'NOT_FOUND')
  const change = { collection: 'news', publishFrom: null }
  await desk.expectRefusal(() => updateCollection(allBut('workspace.manage'), change), 'FORBIDDEN')
  await desk.expectRefusal(() => listAudit(allBut('audit.read'), {}), 'FORBIDDEN')
})
