import { z } from 'zod'
import { localesSchema, optionalFields, pathSchema } from '@/lib/content/documents/content-schema'
import { useState } from 'react'
import { toast } from 'sonner'
import { useDesk } from '@/components/data/desk'
import { requiredContext } from '@/components/data/required-context'
import { useHydrated } from '@/components/data/use-hydrated'
import type { Content } from '@/lib/content/documents/content'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { Collection } from '@/lib/identity/access/context'
import type { DraftState } from './use-draft'

const schema = z.object({ locales: localesSchema, path: pathSchema, ...optionalFields })

export interface FieldProblem {
  /** `path`, or `locales.en.title`. */
  field: string
  locale?: string
  message: string
}

/** What the server would refuse, found first so that each problem can be shown at its field. */
function findFieldProblems(content: Content, set: string): FieldProblem[] {
  const issues = schema.safeParse({ ...content, set: set.trim() || null }).error?.issues ?? []
  return issues.map(({ path, message }) => ({ field: path.join('.'), locale: path[1]?.toString(), message }))
}

interface TextSource extends DraftState {
  /** The document, at the version that is being changed. Null until a new document is first saved. */
  document: DocumentView | null
  collection: Collection
  set: string
  mayEdit: boolean
  /** The text is a copy of the live version, whose path, set and locales stay. */
  correcting: boolean
}

/** The text on the screen, which the panes share whether it will be saved as a draft or published as a correction. */
export interface EditorText extends TextSource {
  /** True if the viewer may not edit, and also until hydration, since what was typed before then would be dropped. */
  readOnly: boolean
  /** The document's locales, in the workspace's order. */
  locales: string[]
  locale: string
  showLocale: (locale: string) => void
  edit: (update: (content: Content) => Content) => void
  problems: FieldProblem[]
  /** Whether the text can be sent. If not, its problems are shown from now on. */
  validate: () => boolean
  hideProblems: () => void
}

export const [EditorTextContext, useEditorText] = requiredContext<EditorText>('The text being written')

export function useEditorTextState(subject: TextSource): EditorText {
  const { content, set, mayEdit, change } = subject
  const { workspace } = useDesk()
  const interactive = useHydrated()
  const [chosenLocale, showLocale] = useState('')
  const [checking, setChecking] = useState(false)
  const locales = [...new Set([...workspace.locales, ...Object.keys(content.locales)])].filter(
    (tag) => tag in content.locales,
  )

  function validate(): boolean {
    const [problem] = findFieldProblems(content, set)
    if (!problem) return true
    setChecking(true)
    if (problem.locale) showLocale(problem.locale)
    toast.error(`Not saved. ${problem.message}`)
    requestAnimationFrame(() => window.document.querySelector<HTMLElement>('main [aria-invalid=true]')?.focus())
    return false
  }

  return {
    ...subject,
    readOnly: !mayEdit || !interactive,
    locales,
    locale: locales.includes(chosenLocale) ? chosenLocale : (locales[0] ?? ''),
    showLocale,
    edit: (update) => change((latest) => ({ ...latest, content: update(latest.content) })),
    problems: checking ? findFieldProblems(content, set) : [],
    validate,
    hideProblems: () => setChecking(false),
  }
}
