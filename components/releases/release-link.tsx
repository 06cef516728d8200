import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { cn } from '@/components/ui/cn'
import { Link } from '@/components/ui/link'
import { releaseHref } from './addresses'

/** A release's name, which leads to its screen. It can be pressed inside a row that is itself a link. */
export function ReleaseLink({ id, name, className }: { id: string; name: string; className?: string }): ReactNode {
  const { slug } = useDesk().workspace
  return (
    <Link href={releaseHref(slug, id)} dir="auto" className={cn('relative z-1 link', className)}>
      {name}
    </Link>
  )
}
