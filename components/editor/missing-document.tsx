'use client'

import { useParams } from 'next/navigation'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { NotFoundState } from '@/components/ui/not-found-state'
import { Notice } from '@/components/ui/notice'
import { PageBody, PageHeader } from '@/components/ui/page-layout'
import { UnsavedList, useUnsavedPlaces } from './unsaved-text'

/** The page for a document that is gone. It still shows any unsaved text that the viewer typed there. */
export function MissingDocument(): ReactNode {
  const { slug } = useDesk().workspace
  const { id } = useParams<{ id: string }>()
  const places = useUnsavedPlaces().filter((place) => place.kind !== 'new' && place.documentId === id.toLowerCase())
  if (places.length === 0) return <NotFoundState />
  return (
    <>
      <PageHeader parent={{ label: 'Documents', href: `/w/${slug}/documents` }} title="Unsaved text" />
      <PageBody>
        <Notice tone="warning" title="This document is no longer available">
          It was deleted, or you lost access to it. This browser kept what you had not saved.
        </Notice>
        <UnsavedList places={places} isStranded={() => true} />
      </PageBody>
    </>
  )
}
