fn main() {
    fanout_web::start_embed();
}
