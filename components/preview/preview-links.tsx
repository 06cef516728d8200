import { Telescope } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { buttonStyle, type ButtonLook } from '@/components/ui/button-style'
import { MenuLink } from '@/components/ui/menu'
import { previewRoot } from '@/lib/reading/preview/addresses'

interface PreviewLinkProps extends ButtonLook {
  /** The instant to preview. Default: the next slot that the viewer may see. */
  at?: string
  /** Opens on this document's page, wherever that will be. */
  documentId?: string
}

export function PreviewLink({ at = 'next', documentId, ...look }: PreviewLinkProps): ReactNode {
  const root = previewRoot(useDesk().workspace.slug, { at })
  return (
    <a href={documentId ? `${root}?document=${documentId}` : root} target="_blank" className={buttonStyle(look)}>
      <Telescope />
      {documentId ? 'See it on the site' : 'Preview the site'}
    </a>
  )
}

export function PreviewMenuLink({ at }: { at: string }): ReactNode {
  return (
    <MenuLink icon={Telescope} href={previewRoot(useDesk().workspace.slug, { at })} target="_blank">
      Preview the site
    </MenuLink>
  )
}
