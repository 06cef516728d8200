import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { ActionDialog } from '@/components/data/action-dialog'
import { useDesk } from '@/components/data/desk'
import { Button } from '@/components/ui/button'
import { plural } from '@/lib/platform/words'
import { mayHandleSamples } from '@/lib/transfer/samples/may-handle-samples'
import { ABOUT_SAMPLES } from './samples-field'

export function AddSamples(): ReactNode {
  const router = useRouter()
  const [asking, setAsking] = useState(false)
  if (!mayHandleSamples(useDesk())) return null
  return (
    <>
      <Button onClick={() => setAsking(true)}>Add sample content</Button>
      {asking && (
        <ActionDialog
          title="Add sample content?"
          description={ABOUT_SAMPLES}
          confirmLabel="Add samples"
          action="addSamples"
          input={{}}
          success={({ documents }) => `Added ${plural(documents, 'sample document')}`}
          // The collections and locales come with the layout.
          onSuccess={() => router.refresh()}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  )
}
