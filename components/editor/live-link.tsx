import { ArrowUpRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { buttonStyle, type ButtonLook } from '@/components/ui/button-style'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { pageLink } from '@/lib/reading/site/links'

export function LiveLink({ document, ...look }: { document: DocumentView } & ButtonLook): ReactNode {
  const root = `/site/${useDesk().workspace.slug}`
  if (document.livePath === null) return null
  const href = pageLink({ root }, { collection: document.collection, path: document.livePath })
  return (
    <a href={href} target="_blank" className={buttonStyle(look)}>
      View live page
      <ArrowUpRight />
    </a>
  )
}

export function correctionAddress(slug: string, documentId: string): string {
  return `/w/${slug}/documents/${documentId}/correct`
}
