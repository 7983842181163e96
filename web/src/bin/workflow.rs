fn main() {
    fanout_web::start_workflow_embed();
}
