import type { ReactNode } from 'react'
import { ButtonLink } from '@/components/ui/button'
import { SoloPage } from '@/components/ui/page-layout'

export function DeadLink({ children }: { children: string }): ReactNode {
  return (
    <SoloPage title="This link does not work">
      <p className="text-base">{children}</p>
      <ButtonLink href="/login" size="lg">
        Go to sign-in
      </ButtonLink>
    </SoloPage>
  )
}
