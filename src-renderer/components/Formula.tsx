import type { ReactNode } from 'react';

export function Formula({ children }: { children: ReactNode }) {
  return (
    <p className="inset" style={{ margin: '10px 0 6px' }}>
      {children}
    </p>
  );
}
