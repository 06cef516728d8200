import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { enterDeskPage, preload, type ScreenProps } from '@/app/desk'
import { Editor } from '@/components/editor/editor'
import { findCollection } from '@/lib/identity/access/find-collection'

export async function generateMetadata({ params }: ScreenProps<'id'>): Promise<Metadata> {
  const { ws, id } = await params
  return { title: (await preload(ws, 'getStanding', { documentId: id }))?.data.document.title }
}

export default async function DocumentPage({ params }: ScreenProps<'id'>): Promise<ReactNode> {
  const { ws, id } = await params
  const input = { documentId: id }
  const [document, standing] = await Promise.all([preload(ws, 'getDocument', input), preload(ws, 'getStanding', input)])
  if (!document || !standing) notFound()
  return (
    <Editor
      opened={{ document: document.data, standing: standing.data }}
      collection={findCollection(await enterDeskPage(ws), document.data.collection)}
    />
  )
}
