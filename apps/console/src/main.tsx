import { render } from 'preact';
import { App } from './app.tsx';
import { Connection } from './connection.ts';
import './styles/base.css';
import './styles/layout.css';
import './styles/panels.css';
import './styles/screen.css';

const root = document.getElementById('app');
if (root) render(<App connection={new Connection()} />, root);
