import { useState, useSyncExternalStore } from 'react'
import { toast } from 'sonner'
import { useDesk } from '@/components/data/desk'
import type { Action } from '@/components/data/failure'
import { requiredContext } from '@/components/data/required-context'
import { useAction } from '@/components/data/use-action'
import type { Verb } from '@/lib/access/abilities'
import type { Collection } from '@/lib/access/context'
import { may } from '@/lib/access/permissions'
import type { Content } from '@/lib/content/content'
import type { DocumentView } from '@/lib/content/document-view'
import type { Draft } from './draft'
import type { EditorActions } from './editor-actions'
import { findProblems, type Problem } from './find-problems'
import { useDocument, type Followed, type Opened } from './use-document'
import { useDraft, type Drafting } from './use-draft'

export interface SessionProps {
  /** Null for a new document. */
  opened: Opened | null
  /** The document's collection, or the one that a new document starts in. */
  collection: Collection
  /** The set that a new document starts in. */
  set?: string
  actions: EditorActions
}

/** One person's time with one document, which every part of the editor shares. */
export interface Session extends Followed, Drafting {
  actions: EditorActions
  collection: Collection
  set: string
  can: (verb: Verb) => boolean
  mayEdit: boolean
  /** Also until the page is interactive, since what was typed before then would be dropped. */
  readOnly: boolean
  /** A colleague has saved since the draft was started. */
  conflict: boolean
  /** The document's locales, in the workspace's order, and the one on the screen. */
  locales: string[]
  locale: string
  showLocale: (locale: string) => void
  edit: (update: (content: Content) => Content) => void
  problems: Problem[]
  /** Whether the draft can be saved. If not, its problems are shown. */
  validate: () => boolean
  saving: boolean
  /** The version that this tab last saved. */
  ownVersionId: string | undefined
  /** Gives null after a failure, which it has shown. With the schedule's instant, it re-confirms too. */
  save: (reconfirmAt?: string) => Promise<DocumentView | null>
}

export const [SessionContext, useSession] = requiredContext<Session>('The editor')

const never = (): (() => void) => () => undefined

export function useNewSession({ opened, actions, ...start }: SessionProps): Session {
  const desk = useDesk()
  const followed = useDocument(opened)
  const { document, gone } = followed
  const find = (path?: string): Collection => desk.collections.find((each) => each.path === path) ?? start.collection
  const mayEdit = may(desk, document ? 'update' : 'create', find(document?.collection))
  const drafting = useDraft(document, mayEdit)
  const { draft, content } = drafting
  const collection = find(document?.collection ?? draft?.collection)
  const set = draft?.set ?? (document ? document.set : start.set) ?? ''

  const interactive = useSyncExternalStore(
    never,
    () => true,
    () => false,
  )
  const [chosenLocale, showLocale] = useState('')
  const [checking, setChecking] = useState(false)
  const [ownVersionId, setOwnVersionId] = useState<string>()
  const locales = [...new Set([...desk.workspace.locales, ...Object.keys(content.locales)])].filter(
    (tag) => tag in content.locales,
  )

  const send: Action<{ sent: Draft; reconfirmAt?: string }, DocumentView> = (workspace, { sent, reconfirmAt }) => {
    const setName = set.trim() || null
    if (!sent.base || !document || gone) {
      return actions.create(workspace, { ...sent.content, collection: collection.path, set: setName })
    }
    const pinned = { documentId: document.id, expectedVersionId: sent.base.versionId }
    const input = { ...sent.content, ...pinned, ...(sent.set !== undefined && { set: setName }) }
    if (!reconfirmAt) return actions.save(workspace, input)
    return actions.saveAndReconfirm(workspace, { ...input, expectedPublishAt: reconfirmAt })
  }
  const mutation = useAction(send, {
    onSuccess(saved, { sent, reconfirmAt }) {
      if (reconfirmAt) toast.success('Saved and re-confirmed')
      followed.adopt(saved)
      drafting.settle(sent, saved)
      setOwnVersionId(saved.versionId)
      setChecking(false)
    },
  })

  function validate(): boolean {
    const [problem] = findProblems(content, set)
    if (!problem) return true
    setChecking(true)
    if (problem.locale) showLocale(problem.locale)
    toast.error(`Not saved. ${problem.message}`)
    requestAnimationFrame(() => window.document.querySelector<HTMLElement>('main [aria-invalid=true]')?.focus())
    return false
  }

  return {
    ...followed,
    ...drafting,
    actions,
    collection,
    set,
    can: (verb) => may(desk, verb, collection),
    mayEdit,
    readOnly: !mayEdit || !interactive,
    conflict: !gone && !mutation.isPending && (draft?.base?.versionNumber ?? Infinity) < (document?.versionNumber ?? 0),
    locales,
    locale: locales.includes(chosenLocale) ? chosenLocale : (locales[0] ?? ''),
    showLocale,
    edit: (update) => drafting.change((latest) => ({ ...latest, content: update(latest.content) })),
    problems: checking ? findProblems(content, set) : [],
    validate,
    saving: mutation.isPending,
    ownVersionId,
    async save(reconfirmAt) {
      if (!validate()) return null
      return draft ? mutation.mutateAsync({ sent: draft, reconfirmAt }).catch(() => null) : document
    },
  }
}
