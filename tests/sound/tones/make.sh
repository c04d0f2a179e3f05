#!/bin/sh
# Makes the files beside it, with SoX and FFmpeg. Each tone is a sine at half of full volume: 400 Hz, and 600 Hz on the
# right if it is stereo. It lasts a whole number of cycles, so that it loops without a seam.
set -eu
cd "$(dirname "$0")"

# tone RATE CHANNELS SECONDS [FORMAT...] FILE
tone() {
    rate=$1 channels=$2 seconds=$3
    shift 3
    sox -R -D -r "$rate" -c "$channels" -n "$@" synth "$seconds" sine 400 sine 600 vol 0.5
}

# encode RATE CHANNELS SECONDS [OPTION...] FILE
encode() {
    rate=$1 channels=$2 seconds=$3
    shift 3
    tone "$rate" "$channels" "$seconds" -b 16 -t wav - | ffmpeg -v error -y -i - "$@"
}

tone 8000 1 0.25 -b 8 pcm8_mono.wav
tone 22050 2 0.2 -b 16 pcm16_stereo.wav
tone 16000 1 0.25 -b 24 pcm24_mono.wav
tone 8000 2 0.25 -e float float_stereo.wav
tone 22050 1 0.2 -e ima-adpcm ima_mono.wav
# SoX begins each block on the right with the left sample. At this rate both are 0 there.
tone 40400 2 0.24 -e ima-adpcm ima_stereo.wav
tone 22050 1 0.2 -e ms-adpcm ms_mono.wav
tone 32000 2 0.25 -e ms-adpcm ms_stereo.wav
encode 22050 1 0.2 -q:a 6 vorbis_mono.ogg
encode 44100 2 2 -q:a 4 vorbis_stereo.ogg
encode 22050 1 0.2 -q:a 2 mp3_mono.mp3
encode 44100 2 2 -q:a 4 mp3_stereo.mp3
tone 96000 1 0.25 -b 16 flac_mono.flac
tone 11025 2 0.2 -b 16 flac_stereo.flac
encode 8000 1 0.25 -f wav - >piped_mono.wav

# These cannot be played.
encode 8000 1 0.05 -c:a libopus opus.ogg
encode 8000 1 0.05 -c:a aac -f mp4 aac.mp3
tone 8000 1 0.05 -e gsm-full-rate gsm.wav
ffmpeg -v error -y -f lavfi -i anullsrc=r=1000:cl=mono -t 10800 -frame_size 65535 -metadata_header_padding 0 three_hours.flac
