'use client'

import { usePathname, useSearchParams } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { isNewDraftName, newDraftName } from './draft-store'
import { Editor } from './editor'
import type { EditorProps } from './use-session'

const nameAt = (asked: string | null): string => (asked && isNewDraftName(asked) ? asked : newDraftName())

/**
 * The editor of whichever new document the address names. Next.js keeps this page mounted as the editor changes the
 * address, and also when a link or the Back button then leads to another new document.
 */
export function NewEditor(props: Omit<EditorProps, 'opened' | 'draftName'>): ReactNode {
  const named = useSearchParams().get('draft') ?? ''
  const asked = usePathname().endsWith('/new') ? named : null
  const [visit, setVisit] = useState(() => ({ asked, name: nameAt(asked) }))
  if (asked !== visit.asked) setVisit({ asked, name: asked === null ? visit.name : nameAt(asked) })
  return <Editor key={visit.name} {...props} opened={null} draftName={visit.name} />
}
