import { expect, test } from 'vitest'
import { LAUNCHES } from '@/soak/record'
import { emptyRecord, type Call, type History, type Observations } from '../record'
import { CHECKS } from './all'

const SLOT = 10_000
const ITEMS = ['c', 'd'].map((documentId) => ({
  documentId,
  versionId: `${documentId}1`,
  previousVersionId: null,
  text: '',
}))
const PAGES = ['a', 'b'].map((documentId) => ({ documentId, versionId: `${documentId}1`, text: 'Reviewed' }))

/** Two pages are saved, launched, read before and after their slot, and reported to the receiver. */
function soundRun(): { record: Observations; history: History } {
  const call = (kind: Call['kind'], sent: number): Call => ({
    kind,
    name: kind,
    sent,
    answered: sent + 10,
    outcome: 'done',
    pages: PAGES,
    at: kind === 'arm' ? SLOT : undefined,
  })
  const read = (sent: number, pages: typeof PAGES) => ({ sent, answered: sent + 10, collection: 'news', pages })
  const audit = PAGES.map(({ documentId, versionId }) => ({
    workspace: 'daily',
    action: 'document.published',
    at: SLOT,
    documentId,
    versionId,
    deploymentId: 'launch',
  }))
  const record = {
    ...emptyRecord(),
    collections: { news: ['a', 'b'] },
    calls: [call('save', 1000), call('arm', 2000)],
    reads: [
      read(SLOT - 100, []),
      read(SLOT, PAGES),
      read(SLOT + 100, PAGES),
      read(SLOT + 200, PAGES),
      { ...read(SLOT, ITEMS), collection: LAUNCHES },
    ],
    authorizations: [{ releaseId: 'launch', at: SLOT, items: ITEMS }],
    deliveries: audit.map((row) => ({ ...row, id: row.versionId, arrived: SLOT + 50, verified: true })),
  }
  const history = {
    versions: PAGES.map((page) => ({ ...page, number: 1 })),
    audit,
    live: PAGES,
    armed: [],
    released: ITEMS.map((item) => ({ ...item, releaseId: 'launch', deploymentId: 'its own', at: SLOT })),
    commits: [],
  }
  return JSON.parse(JSON.stringify({ record, history }))
}

type Harm = (record: Observations, history: History) => unknown

function failedAfter(harm: Harm): string[] {
  const { record, history } = soundRun()
  harm(record, history)
  return Object.entries(CHECKS).flatMap(([name, check]) => (check(record, history).length > 0 ? name : []))
}

test('a sound run fails only for being too short to prove anything', () => {
  expect(failedAfter(() => {})).toEqual(['Enough happened'])
})

const cancel = { kind: 'cancel', name: 'cancel', sent: 8000, answered: 8010, outcome: 'done', pages: PAGES } as const

test.each<[keyof typeof CHECKS, string, Harm]>([
  ['Nothing early', 'a reader ahead of the slot', ({ reads }) => (reads[0]!.pages = PAGES)],
  ['Nothing early', 'a webhook ahead of the slot', ({ deliveries }) => (deliveries[0]!.arrived = SLOT - 1)],
  ['Nothing unreviewed', 'another text', ({ reads }) => (reads[1]!.pages[0]!.text = 'An edit')],
  ['Nothing unreviewed', 'a launch that was cancelled', ({ calls }) => calls.push(cancel)],
  ['Nothing doubled', 'a second publication', (_, { audit }) => audit.push(audit[0]!)],
  ['Nothing partial', 'half a list', ({ reads }) => reads[1]!.pages.pop()],
  ['Nothing partial', 'two deployments', (_, { audit }) => (audit[0]!.deploymentId = 'another')],
  ['No release in part', 'half of one in a list', ({ reads }) => reads[4]!.pages.pop()],
  ['No release in part', 'half of one in history', (_, { released }) => released.pop()],
  [
    'Nothing over a version unseen',
    'another predecessor',
    (_, { released }) => (released[0]!.previousVersionId = 'c0'),
  ],
  ['Nothing lost', 'a page that never went out', (_, { audit }) => audit.pop()],
  ['Nothing lost', 'a save that is gone', (_, { versions }) => versions.pop()],
  ['Nothing stale', 'a list that went back', ({ reads }) => (reads[2]!.pages = [])],
  ['No answer goes back in time', 'an earlier list', ({ reads }) => (reads[2]!.pages = [])],
  ['Nothing stuck', 'a slot a minute late', ({ reads }) => reads.forEach((read) => (read.answered += 60_000))],
  ['Every event delivered', 'a missing event', ({ deliveries }) => deliveries.pop()],
  ['Every event delivered', 'a wrong signature', ({ deliveries }) => (deliveries[0]!.verified = false)],
  [
    'Instances held up',
    'an error with no fault',
    ({ errors }) => errors.push({ status: 500, request: '', at: 0, body: '' }),
  ],
])('"%s" catches %s', (name, _, harm) => {
  expect(failedAfter(harm)).toContain(name)
})
