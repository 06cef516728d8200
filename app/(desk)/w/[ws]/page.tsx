import { redirect } from 'next/navigation'
import { enterDeskPage, type ScreenProps } from '@/app/desk'

export default async function WorkspaceHome({ params }: ScreenProps): Promise<never> {
  const { workspace } = await enterDeskPage((await params).ws)
  redirect(`/w/${workspace.slug}/documents`)
}
