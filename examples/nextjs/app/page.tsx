import Link from 'next/link'
import type { ReactNode } from 'react'
import { hrefOf, listPages } from '@/lib/content'

export const metadata = { title: 'Latest' }

export default async function Index(): Promise<ReactNode> {
  return (
    <main>
      <h1>Latest</h1>
      {(await listPages()).map(({ id, path, locale, title, summary }) => (
        <article key={id} lang={locale}>
          <h2>
            <Link href={hrefOf(path)}>{title}</Link>
          </h2>
          {summary && <p>{summary}</p>}
        </article>
      ))}
    </main>
  )
}
