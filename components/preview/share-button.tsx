'use client'

import { Share2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Button } from '@/components/ui/button'
import { mayHandleLinks } from '@/lib/reading/preview/may-share'
import { ShareDialog, type ShareProps } from './share-dialog'

export function ShareButton(props: ShareProps): ReactNode {
  const desk = useDesk()
  const [open, setOpen] = useState(false)
  if (!mayHandleLinks(desk, props.collection)) return null
  return (
    <>
      <Button variant="ghost" size="icon" aria-label="Share" onClick={() => setOpen(true)}>
        <Share2 />
      </Button>
      {open && <ShareDialog {...props} onClose={() => setOpen(false)} />}
    </>
  )
}
