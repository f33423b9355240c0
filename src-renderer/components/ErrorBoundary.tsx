import { toFailure, type Failure } from '@shared/errors';
import { Component, type ReactNode } from 'react';
import { FailureNotice } from './Notice';

export class ErrorBoundary extends Component<{ children: ReactNode }, { failure: Failure | null }> {
  override state: { failure: Failure | null } = { failure: null };

  static getDerivedStateFromError(error: unknown) {
    return { failure: toFailure(error, 'Drawing a screen') };
  }

  override render() {
    const { failure } = this.state;
    if (!failure) return this.props.children;
    const retry = () => this.setState({ failure: null });
    return <FailureNotice title="This could not be shown" message={failure.message} onRetry={retry} />;
  }
}
