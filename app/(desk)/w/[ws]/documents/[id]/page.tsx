import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { Editor } from '@/components/editor/editor'
import { stopNamedBy } from '@/components/editor/stop-address'
import { findCollection } from '@/lib/identity/access/find-collection'

export async function generateMetadata({ params, searchParams }: ScreenProps<'id'>): Promise<Metadata> {
  const { ws, id } = await params
  const input = { documentId: id, ...stopNamedBy(await searchParams) }
  return { title: (await preload(ws, 'getStanding', input))?.data.document.title }
}

export default async function DocumentPage({ params, searchParams }: ScreenProps<'id'>): Promise<ReactNode> {
  const { ws, id: documentId } = await params
  const at = stopNamedBy(await searchParams)
  const standing = at && (await preload(ws, 'getStanding', { documentId, ...at }))?.data
  if (!standing) notFound()
  // A stop that is gone still opens, on the draft's text, since this browser may have unsaved text for it.
  const document = (await preload(ws, 'getDocument', { documentId, ...(standing.stop?.versionId && at) }))?.data
  if (!document) notFound()
  return (
    <Editor
      key={standing.stop?.id}
      opened={{ document, standing, at }}
      collection={findCollection(await enterDeskPage(ws), document.collection)}
    />
  )
}
