import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { StandalonePage } from '@/components/ui/page-layout'

export function InvalidLinkPage({ children }: { children: string }): ReactNode {
  return (
    <StandalonePage title="This link does not work">
      <p className="text-base">{children}</p>
      <ButtonLink href="/login" size="lg">
        Go to sign-in
      </ButtonLink>
    </StandalonePage>
  )
}
