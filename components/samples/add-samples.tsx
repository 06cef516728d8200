import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useAction } from '@/components/data/use-action'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { plural } from '@/lib/platform/words'
import { mayHandleSamples } from '@/lib/transfer/samples/may-handle-samples'
import { ABOUT_SAMPLES } from './samples-field'

export function AddSamples(): ReactNode {
  const router = useRouter()
  const [asking, setAsking] = useState(false)
  const add = useAction('addSamples', {
    success: ({ documents }) => `Added ${plural(documents, 'sample document')}`,
    inlineError: true,
    // The collections and locales come with the layout.
    onSuccess: () => router.refresh(),
  })
  if (!mayHandleSamples(useDesk())) return null
  return (
    <>
      <Button onClick={() => setAsking(true)}>Add sample content</Button>
      {asking && (
        <ConfirmDialog
          title="Add sample content?"
          description={ABOUT_SAMPLES}
          confirmLabel="Add samples"
          pending={add.isPending}
          error={add.error}
          onConfirm={() => add.mutate({})}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}
