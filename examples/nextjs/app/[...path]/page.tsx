import { notFound } from 'next/navigation'
import type { ReactNode } from 'react'
import { findPage } from '@/lib/content'

/** None at build time: each page is rendered for its first reader, and then cached. */
export function generateStaticParams(): [] {
  return []
}

export default async function Page({ params }: { params: Promise<{ path: string[] }> }): Promise<ReactNode> {
  const page = (await findPage(`/${(await params).path.join('/')}`)) ?? notFound()
  return (
    <main lang={page.locale}>
      <title>{page.title}</title>
      <h1>{page.title}</h1>
      <div dangerouslySetInnerHTML={{ __html: page.html }} />
    </main>
  )
}
