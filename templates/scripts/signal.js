// Tells the reader that they are called to a match: a banner, a chime and a buzz.
function signalling({ onTap }) {
  let knownCalls = null;
  let sound = null;

  const banner = () => document.querySelector("#me .call");

  function signal(calls) {
    const fresh = knownCalls && calls.find((call) => !knownCalls.includes(call));
    const words = banner().querySelector("b");
    knownCalls = calls;
    if (!calls.includes(words.textContent)) banner().hidden = true;
    if (!fresh) return;
    words.textContent = fresh;
    banner().hidden = false;
    // Browsers allow no sound or vibration until the reader has touched the page, and iPhones never vibrate.
    if (!sound) return;
    navigator.vibrate?.([300, 120, 300, 120, 600]);
    sound.resume().then(chime, () => {});
  }

  function chime() {
    [660, 880].forEach((pitch, index) => {
      const start = sound.currentTime + index * 0.22;
      const tone = new OscillatorNode(sound, { frequency: pitch });
      const volume = new GainNode(sound, { gain: 0.25 });
      volume.gain.setTargetAtTime(0, start + 0.05, 0.1);
      tone.connect(volume).connect(sound.destination);
      tone.start(start);
      tone.stop(start + 0.6);
    });
  }

  // The sound is woken at every tap, because iOS stops it whenever the phone is locked.
  function allowSound() {
    if (!window.AudioContext) return;
    // Silent Mode mutes every other kind of sound.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    sound ??= new AudioContext();
    sound.resume().catch(() => {});
  }

  function forgetCalls() {
    knownCalls = null;
  }

  onTap(({ target }) => {
    if (target.closest("#me .call")) banner().hidden = true;
  });
  return { signal, allowSound, forgetCalls };
}
