import { SearchX } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { buttonStyle } from './button-style'
import { EmptyState } from './empty-state'

export function NotFoundState(): ReactNode {
  const home = (
    <Link href="/" prefetch={false} className={buttonStyle()}>
      Back to the desk
    </Link>
  )
  return (
    <EmptyState icon={SearchX} title="There is nothing here" action={home}>
      It may have been deleted, or you may not have access to it. Check the address.
    </EmptyState>
  )
}
