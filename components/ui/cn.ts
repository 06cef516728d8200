import { clsx, type ClassValue } from 'clsx'
import { twMerge } from 'tailwind-merge'

/** Joins class names. Of two that set the same property the later wins, so a caller can override a primitive. */
export function cn(...classes: ClassValue[]): string {
  return twMerge(clsx(classes))
}
