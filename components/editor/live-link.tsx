import { ArrowUpRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { buttonStyle, type ButtonLook } from '@/components/ui/button-style'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { pageLink } from '@/lib/reading/site/links'

export function LiveLink({ document, ...look }: { document: DocumentView } & ButtonLook): ReactNode {
  const { slug } = useDesk().workspace
  if (document.livePath === null) return null
  const href = liveAddress(slug, document.collection, document.livePath)
  return (
    <a href={href} target="_blank" className={buttonStyle(look)}>
      View live page
      <ArrowUpRight />
    </a>
  )
}

export function liveAddress(slug: string, collection: string, path: string): string {
  return pageLink({ root: `/site/${slug}` }, { collection, path })
}
