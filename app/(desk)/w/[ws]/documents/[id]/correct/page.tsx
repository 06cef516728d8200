import type { Metadata } from 'next'
import { notFound, redirect } from 'next/navigation'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { Corrector } from '@/components/editor/corrector'
import { findCollection } from '@/lib/identity/access/find-collection'
import { may } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'Correct live page' }

export default async function CorrectionPage({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  const { ws, id: documentId } = await params
  const [ctx, document, standing] = await Promise.all([
    enterDeskPage(ws),
    preload(ws, 'getDocument', { documentId }),
    preload(ws, 'getStanding', { documentId }),
  ])
  if (!document || !standing) notFound()

  const { liveVersionId: toVersionId, collection: path } = document.data
  const collection = findCollection(ctx, path)
  const mayCorrect = may(ctx, 'update', collection) && may(ctx, 'publish', collection)
  const live =
    toVersionId && mayCorrect && (await preload(ws, 'getVersionPair', { documentId, toVersionId, whole: true }))
  if (!live) redirect(`/w/${ws}/documents/${documentId}`)
  return (
    <Corrector opened={{ document: document.data, standing: standing.data }} firstLive={live} collection={collection} />
  )
}
