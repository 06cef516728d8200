'use client'

import { CalendarSearch } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { DATE_ORDERS, type DateOrder } from '@/lib/transfer/import/options'
import type { TableLayout } from '@/lib/transfer/import/result'
import { bringIntoView } from './focus'
import { bothWays, ORDER_NAMES } from './wording'

interface DateOrderQuestionProps {
  table?: TableLayout
  onAnswer: (order: DateOrder) => void
}

export function DateOrderQuestion({ table, onAnswer }: DateOrderQuestionProps): ReactNode {
  const example = bothWays(table?.examples[table.headers.indexOf(table.columns.date ?? '')])
  const answers = DATE_ORDERS.map((order) => (
    <Button key={order} onClick={() => onAnswer(order)}>
      {ORDER_NAMES[order]}: {example[order]}
    </Button>
  ))
  return (
    <div ref={bringIntoView} role="status" className="flex">
      <EmptyState icon={CalendarSearch} title="Does the day or the month come first?" action={answers}>
        The dates in this file do not settle it. Which day is {example.written}?
      </EmptyState>
    </div>
  )
}
