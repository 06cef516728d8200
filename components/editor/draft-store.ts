import { draftSchema, type Draft } from './draft'

export interface Kept {
  draft: Draft | null
  /** Found in the browser rather than typed in this tab. */
  recovered: boolean
  /** The browser refused to store it, so it lasts only as long as this tab. */
  volatile: boolean
}

export const NOTHING_KEPT: Kept = { draft: null, recovered: false, volatile: false }

const cache = new Map<string, Kept>()
const listeners = new Set<() => void>()

// Tabs on one document share one draft. With one each, a reload would bring back whichever was typed in last.
if (typeof window !== 'undefined') {
  window.addEventListener('storage', ({ key }) => {
    if (key === null || cache.get(key)?.volatile) return
    cache.delete(key)
    listeners.forEach((notify) => notify())
  })
}

export function draftKey(userId: string, workspaceId: string, documentId = 'new', purpose?: 'correction'): string {
  const key = `presstime:draft:${userId}:${workspaceId}:${documentId}`
  return purpose ? `${key}:${purpose}` : key
}

/** For a document that has been deleted. */
export function forgetDrafts(userId: string, workspaceId: string, documentId: string): void {
  writeDraft(draftKey(userId, workspaceId, documentId), null)
  writeDraft(draftKey(userId, workspaceId, documentId, 'correction'), null)
}

export function readDraft(key: string): Kept {
  const kept = cache.get(key) ?? load(key)
  cache.set(key, kept)
  return kept
}

export function writeDraft(key: string, draft: Draft | null): void {
  cache.set(key, { draft, recovered: false, volatile: !store(key, draft) && draft !== null })
  listeners.forEach((notify) => notify())
}

/** For an editor that closes, so that the next one to open says where its text came from. */
export function releaseDraft(key: string): void {
  if (!cache.get(key)?.volatile) cache.delete(key)
}

export function subscribeToDrafts(notify: () => void): () => void {
  listeners.add(notify)
  return () => listeners.delete(notify)
}

function load(key: string): Kept {
  try {
    const draft = draftSchema.nullable().parse(JSON.parse(localStorage.getItem(key) ?? 'null'))
    return { draft, recovered: draft !== null, volatile: false }
  } catch {
    return NOTHING_KEPT
  }
}

/** False if storage is full or turned off. */
function store(key: string, draft: Draft | null): boolean {
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft))
    else localStorage.removeItem(key)
    return true
  } catch {
    return false
  }
}
