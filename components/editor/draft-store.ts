import { v7 as uuid } from 'uuid'
import type { StopName } from '@/lib/editing/documents/find-stop'
import { draftSchema, type Draft } from './draft'
import { stopNamedBy } from './stop-address'

export interface StoredDraft {
  draft: Draft | null
  /** The draft was found in storage, and not typed in this tab. */
  recovered: boolean
  /** The browser refused to store the draft, so it lasts only as long as this tab. */
  volatile: boolean
}

export const NO_STORED_DRAFT: StoredDraft = { draft: null, recovered: false, volatile: false }

/** The person and workspace that drafts are stored for. A `Desk` can be passed. */
export interface DraftOwner {
  viewer: { id: string }
  workspace: { id: string }
}

/** What a draft is for. A new document goes by a name from `newDraftName`, and each stop of a saved one has its own. */
export type DraftPlace =
  | { kind: 'new'; name: string }
  | ({ kind: 'edit'; documentId: string } & StopName)
  | { kind: 'correction'; documentId: string }

const cache = new Map<string, StoredDraft>()
const listeners = new Set<() => void>()

if (typeof window !== 'undefined') {
  // Tabs on one document share one draft. With one each, a reload would bring back whichever was typed in last.
  window.addEventListener('storage', ({ key }) => reread(key === null ? [] : [key]))
  // A page restored from the back/forward cache has missed the `storage` events.
  window.addEventListener('pageshow', ({ persisted }) => reread(persisted ? [...cache.keys()] : []))
  window.addEventListener('beforeunload', (event) => {
    if ([...cache.values()].some(({ volatile }) => volatile)) event.preventDefault()
  })
}

function reread(keys: string[]): void {
  keys.forEach(uncacheDraft)
  listeners.forEach((notify) => notify())
}

export const newDraftName = (): string => `new-${uuid()}`

/** Also accepts plain `new`, under which earlier releases stored their one new document. */
export const isNewDraftName = (name: string): boolean => /^new(-[\w-]+)?$/.test(name)

const prefixOf = ({ viewer, workspace }: DraftOwner): string => `presstime:draft:${viewer.id}:${workspace.id}:`

export function draftKey(owner: DraftOwner, place: DraftPlace): string {
  if (place.kind === 'new') return prefixOf(owner) + place.name
  const key = prefixOf(owner) + place.documentId
  if (place.kind === 'correction') return `${key}:correction`
  if (place.release) return `${key}:release:${place.release}`
  return place.schedule ? `${key}:schedule:${place.schedule}` : key
}

export function draftPlaceOf(owner: DraftOwner, key: string): DraftPlace {
  const [name = '', purpose = '', stop] = key.slice(prefixOf(owner).length).split(':')
  if (isNewDraftName(name)) return { kind: 'new', name }
  if (purpose === 'correction') return { kind: 'correction', documentId: name }
  return { kind: 'edit', documentId: name, ...stopNamedBy({ [purpose]: stop }) }
}

/** The keys of all of an owner's drafts, newest document first. */
export function listDraftKeys(owner: DraftOwner): string[] {
  const keys = [...new Set([...storedKeys(), ...cache.keys()])]
  return keys
    .filter((key) => key.startsWith(prefixOf(owner)) && readDraft(key).draft)
    .sort()
    .reverse()
}

/** Drops the drafts of a document that the viewer has deleted. */
export function forgetDrafts(owner: DraftOwner, documentId: string): void {
  const start = draftKey(owner, { kind: 'edit', documentId })
  for (const key of listDraftKeys(owner)) if (key.startsWith(start)) writeDraft(key, null)
}

export function readDraft(key: string): StoredDraft {
  const stored = cache.get(key) ?? load(key)
  cache.set(key, stored)
  return stored
}

export function writeDraft(key: string, draft: Draft | null): void {
  cache.set(key, { draft, recovered: false, volatile: !store(key, draft) && draft !== null })
  listeners.forEach((notify) => notify())
}

/** Writes a draft under a key. A different draft that is already there becomes a new document's, so it is not lost. */
export function writeDraftKeepingOther(owner: DraftOwner, key: string, draft: Draft): void {
  const present = readDraft(key).draft
  if (present && present.id !== draft.id) moveToNewDocument(owner, key)
  writeDraft(key, draft)
}

/** Moves a draft to another stop. It keeps its base, so that only what was typed is brought into that stop's text. */
export function moveDraft(owner: DraftOwner, from: DraftPlace, to: DraftPlace): void {
  const { draft } = readDraft(draftKey(owner, from))
  if (!draft) return
  writeDraft(draftKey(owner, from), null)
  writeDraftKeepingOther(owner, draftKey(owner, to), { ...draft, id: uuid(), moved: true })
}

/** Makes the draft under a key that of a new document. */
export function moveToNewDocument(owner: DraftOwner, key: string): DraftPlace {
  const { draft } = readDraft(key)
  const place: DraftPlace = { kind: 'new', name: newDraftName() }
  writeDraft(key, null)
  writeDraft(draftKey(owner, place), draft && { ...draft, id: uuid(), base: null })
  return place
}

/** Forgets a cached draft, so that the next editor to open reads it from storage and says that it was recovered. */
export function uncacheDraft(key: string): void {
  if (!cache.get(key)?.volatile) cache.delete(key)
}

export function subscribeToDrafts(notify: () => void): () => void {
  listeners.add(notify)
  return () => listeners.delete(notify)
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage)
  } catch {
    return []
  }
}

function load(key: string): StoredDraft {
  try {
    const draft = draftSchema.nullable().parse(JSON.parse(localStorage.getItem(key) ?? 'null'))
    return { draft, recovered: draft !== null, volatile: false }
  } catch {
    return NO_STORED_DRAFT
  }
}

/** Writes to `localStorage`. Gives false if that is full or turned off. */
function store(key: string, draft: Draft | null): boolean {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft))
    else localStorage.removeItem(key)
    return true
  } catch {
    return false
  }
}
